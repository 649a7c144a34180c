import type { SamplerApi } from '../../../shared/protocol/sampler';
import { Refusal } from '../../../shared/refusal';
import { BrickSampler } from './brick-sampler';

/**
 * Plain functions, to be spread into what a port offers. They take a device of their own, and only
 * when the host asks, so a frame never queues behind a bake's batches.
 */
export function samplerApi(requestDevice: () => Promise<GPUDevice | undefined>): SamplerApi {
  let opened: { device: GPUDevice; sampler?: BrickSampler } | undefined;
  /** Counts the closings, so that a device which comes after one is not kept. */
  let closings = 0;
  const current = (): NonNullable<typeof opened> => {
    if (!opened) throw new Error('the sampler was closed');
    return opened;
  };
  const closeSampler = (): void => {
    closings++;
    opened?.device.destroy();
    opened = undefined;
  };
  return {
    async openSampler() {
      closeSampler();
      const before = closings;
      const device = await requestDevice();
      if (!device) throw new Refusal('no WebGPU adapter was found');
      if (closings !== before) {
        device.destroy();
        throw new Error('the sampler was closed');
      }
      opened = { device };
      const { vendor, architecture, device: model, description } = device.adapterInfo;
      return [vendor, architecture, model, description].filter(Boolean).join(' ') || 'GPU';
    },
    async compileSampler(code) {
      const held = current();
      held.sampler = await BrickSampler.compile(held.device, code);
    },
    sampleBricks: (batch, tables) => current().sampler!.sample(batch, tables),
    closeSampler,
  };
}
