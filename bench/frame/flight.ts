/** What the benchmarks of the frame share. */
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';

import { encode } from 'fast-png';

import { PICTURE_FORMAT } from '../../src/renderer/frame/constants';
import type { Viewer } from '../../src/renderer/frame/viewer';
import { readTexels } from '../../src/renderer/gpu/buffers';
import { panned, type Pose } from '../../src/shared/geometry/pose';
import type { FrameReading } from '../../src/shared/protocol/measures';

export const SIZE = { width: 1920, height: 1080 };

/** In metres a frame: a fast run. */
export const STEP = 0.15;

export function machineOf({ adapterInfo }: GPUDevice): string {
  return `${adapterInfo.device || adapterInfo.description}, ${cpus()[0].model}, Node ${process.version}`;
}

export function createTarget(device: GPUDevice, size = SIZE): GPUTexture {
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
  return device.createTexture({ size, format: PICTURE_FORMAT, usage });
}

export async function writeTexture(
  path: string,
  device: GPUDevice,
  texture: GPUTexture,
): Promise<void> {
  const { width, height } = texture;
  writeFileSync(
    path,
    encode({ width, height, data: await readTexels(device, { texture }, texture, 4) }),
  );
}

/** The camera moves for every frame, so each is a whole new one. It ends at the pose. */
export async function flight(
  viewer: Viewer,
  pose: Pose,
  target: GPUTexture,
  frames: number,
  step = STEP,
): Promise<FrameReading[]> {
  const readings: FrameReading[] = [];
  for (let i = 0; i < frames; i++) {
    viewer.change({ pose: panned(pose, 0, 0, step * (i + 1 - frames)) });
    readings.push(await viewer.draw(target));
  }
  return readings;
}
