/** What every picture that is read back needs. */
import type { FrameReading } from '../../shared/protocol/measures';
import type { Picture, Size, ViewState } from '../../shared/protocol/messages';
import { readTexels } from '../gpu/buffers';
import { checked } from '../gpu/device';
import { PICTURE_FORMAT } from './constants';

const NOTHING: readonly number[] = [];

export function bare(state: ViewState): ViewState {
  return { ...state, grid: false, hovered: null, selected: NOTHING };
}

/** Rejects if the GPU found fault with the frames. */
export async function submitted(
  device: GPUDevice,
  draw: () => Promise<FrameReading>[],
): Promise<FrameReading[]> {
  let drawn: Promise<FrameReading[]> | undefined;
  const valid = checked(device, () => void (drawn = Promise.all(draw())));
  return (await Promise.all([valid, drawn]))[1]!;
}

export function createTarget(device: GPUDevice, { width, height }: Size): GPUTexture {
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
  return device.createTexture({
    label: 'picture',
    size: [width, height],
    format: PICTURE_FORMAT,
    usage,
  });
}

export async function pictureOf(
  device: GPUDevice,
  size: Size,
  draw: (target: GPUTexture) => Promise<unknown>,
): Promise<Picture> {
  const { width, height } = size;
  const texture = createTarget(device, size);
  try {
    await draw(texture);
    return { width, height, rgba: await readTexels(device, { texture }, size, 4) };
  } finally {
    texture.destroy();
  }
}
