/**
 * The poses on the GPU, which `shaders/motion/poses.wgsl` reads. A row is a placement or a joint:
 *
 * - three texels of its map, and three that added to those give the last frame's;
 * - the least corner of its bounds with their stretch, and the greatest with the row of its first joint;
 * - whether it has jumped.
 */
import type { Affine } from '../../../shared/geometry/affine';
import { ORIGIN } from '../../../shared/geometry/vector';
import type { Moved } from '../../../shared/motion/rig';
import { POSE_ROWS_ACROSS, POSE_TEXELS } from '../constants';
import type { Spread } from './joints';

const ROW_FLOATS = 4 * POSE_TEXELS;
const LINE_FLOATS = ROW_FLOATS * POSE_ROWS_ACROSS;

/** In the tallest texture that every device allows. */
export const MOST_POSE_ROWS = 8192 * POSE_ROWS_ACROSS;

function writeMap(floats: Float32Array, at: number, map: Affine, less?: Affine): void {
  for (let i = 0; i < 3; i++) {
    floats[at + 4 * i] = map.x[i] - (less ? less.x[i] : 0);
    floats[at + 4 * i + 1] = map.y[i] - (less ? less.y[i] : 0);
    floats[at + 4 * i + 2] = map.z[i] - (less ? less.z[i] : 0);
    floats[at + 4 * i + 3] = map.origin[i] - (less ? less.origin[i] : 0);
  }
}

export class PoseRows {
  /** Missing until there are rows. It is another when they outgrow it. */
  texture: GPUTexture | undefined;
  private floats = new Float32Array(LINE_FLOATS);

  constructor(private readonly device: GPUDevice) {}

  /** @param before As the last frame had it. */
  set(row: number, now: Moved, before: Moved | undefined, within: Spread, joints = 0): void {
    const at = ROW_FLOATS * row;
    while (at >= this.floats.length) {
      const old = this.floats;
      (this.floats = new Float32Array(2 * old.length)).set(old);
    }
    const { floats } = this;
    const hasJumped = before?.epoch !== now.epoch;
    writeMap(floats, at, now.frame);
    writeMap(floats, at + 12, hasJumped ? now.frame : before.frame, now.frame);
    const [least, greatest] = [within.bounds?.min ?? ORIGIN, within.bounds?.max ?? ORIGIN];
    for (let i = 0; i < 3; i++) {
      floats[at + 24 + i] = least[i];
      floats[at + 28 + i] = greatest[i];
    }
    floats[at + 27] = within.stretch;
    floats[at + 31] = joints;
    floats[at + 32] = Number(hasJumped);
  }

  /** Of the first so many, in one write. Gives the bytes. */
  upload(rows: number): number {
    const { device, floats } = this;
    const [width, lines] = [POSE_TEXELS * POSE_ROWS_ACROSS, Math.ceil(rows / POSE_ROWS_ACROSS)];
    if (!this.texture || this.texture.height < lines) {
      this.texture?.destroy();
      this.texture = device.createTexture({
        label: 'poses',
        size: [width, floats.length / LINE_FLOATS],
        format: 'rgba32float',
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
      });
    }
    const used = floats.subarray(0, lines * LINE_FLOATS);
    device.queue.writeTexture({ texture: this.texture }, used, { bytesPerRow: 4 * LINE_FLOATS }, [
      width,
      lines,
    ]);
    return used.byteLength;
  }

  destroy(): void {
    this.texture?.destroy();
    this.texture = undefined;
  }
}
