import type { PainterApi } from '../../../shared/protocol/texels';
import { Refusal } from '../../../shared/refusal';
import { TexelPainter } from './texel-painter';

/**
 * Plain functions, to be spread into what a port offers. They take a device of their own, and only for
 * as long as an export lasts, so the view's images and shaders stay as they are.
 */
export function painterApi(requestDevice: () => Promise<GPUDevice | undefined>): PainterApi {
  let opened: TexelPainter | undefined;
  const current = (): TexelPainter => {
    if (!opened) throw new Error('the painter was closed');
    return opened;
  };
  const closePainter = (): void => {
    opened?.destroy();
    opened = undefined;
  };
  return {
    async openPainter(shaders) {
      closePainter();
      const device = await requestDevice();
      if (!device) throw new Refusal('no WebGPU adapter was found');
      opened = new TexelPainter(device, shaders);
      return { isSoftware: device.adapterInfo.isFallbackAdapter };
    },
    addPainterImage: (image) => current().library.addMaterialImage(image),
    addPainterShader: (shader) => current().library.addMaterialShader(shader),
    keepPainterFiles: (images, shaders) => current().library.keepMaterialFiles(images, shaders),
    paintTexels: (wearer, texels) => current().paint(wearer, texels),
    closePainter,
  };
}
