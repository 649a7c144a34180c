/** The noise that clouds and wisps of fog are made of: a cube of round lumps, which tiles. */
import { randomFrom } from '../../../shared/geometry/scramble';
import { perAxis } from '../../../shared/geometry/vector';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { Named } from '../kit';

export const BILLOWS_ACROSS = 8;

const CELL = 8;
const SIDE = BILLOWS_ACROSS * CELL;

/** Each texel is 1 less its distance, in cells, to the nearest of one point in each cell. */
function billows(): Uint8Array<ArrayBuffer> {
  const texels = new Uint8Array(SIDE ** 3);
  const random = randomFrom(0);
  const wrapped = (index: number): number => (index + SIDE) % SIDE;
  for (let cell = 0; cell < BILLOWS_ACROSS ** 3; cell++) {
    const [cx, cy, cz] = perAxis(
      (i) => CELL * ((Math.floor(cell / BILLOWS_ACROSS ** i) % BILLOWS_ACROSS) + random()),
    );
    for (let z = Math.ceil(cz - CELL); z < cz + CELL; z++)
      for (let y = Math.ceil(cy - CELL); y < cy + CELL; y++) {
        const row = (wrapped(z) * SIDE + wrapped(y)) * SIDE;
        const aside = (y - cy) ** 2 + (z - cz) ** 2;
        for (let x = Math.ceil(cx - CELL); x < cx + CELL; x++) {
          const at = row + wrapped(x);
          texels[at] = Math.max(texels[at], 255 * (1 - Math.sqrt(aside + (x - cx) ** 2) / CELL));
        }
      }
  }
  return texels;
}

export class Billows {
  readonly bytes = SIDE ** 3;
  private readonly texture: GPUTexture;
  private readonly sampler: GPUSampler;

  constructor(device: GPUDevice) {
    const size = [SIDE, SIDE, SIDE];
    const texture = (this.texture = device.createTexture({
      label: 'billows',
      size,
      dimension: '3d',
      format: 'r8unorm',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    }));
    device.queue.writeTexture(
      { texture },
      billows(),
      { bytesPerRow: SIDE, rowsPerImage: SIDE },
      size,
    );
    this.sampler = device.createSampler({
      ...{ addressModeU: 'repeat', addressModeV: 'repeat', addressModeW: 'repeat' },
      ...{ magFilter: 'linear', minFilter: 'linear' },
    });
  }

  importToGraph(graph: GPUCommandGraph): Named {
    return { billows: graph.importTexture(this.texture), billowSampler: this.sampler };
  }

  destroy(): void {
    this.texture.destroy();
  }
}
