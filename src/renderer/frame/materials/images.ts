import { linearOfStored } from '../../../shared/document/color';
import type { MaterialImage } from '../../../shared/protocol/materials';
import { checked } from '../../gpu/device';
import { bytesOfTexture } from '../../gpu/graph/handles';
import type { MeanTexel } from './mean';

interface Held {
  readonly texture: GPUTexture;
  readonly mean: number;
  readonly texel: MeanTexel;
}

/** Materials' images on a device, by id. */
export class Images {
  private readonly held = new Map<string, Held>();
  private readonly samplers = new Map<number, GPUSampler>();
  private isDestroyed = false;

  constructor(private readonly device: GPUDevice) {}

  get count(): number {
    return this.held.size;
  }

  get bytes(): number {
    return [...this.held.values()].reduce((sum, { texture }) => sum + bytesOfTexture(texture), 0);
  }

  get(id: string): Held | undefined {
    return this.held.get(id);
  }

  sampler(maxAnisotropy: number): GPUSampler {
    const sampler =
      this.samplers.get(maxAnisotropy) ??
      this.device.createSampler({
        addressModeU: 'repeat',
        addressModeV: 'repeat',
        magFilter: 'linear',
        minFilter: 'linear',
        mipmapFilter: 'linear',
        maxAnisotropy,
      });
    this.samplers.set(maxAnisotropy, sampler);
    return sampler;
  }

  /** Rejects, and keeps what it had, if there is no memory. */
  async add({ id, use, width, height, levels, mean }: MaterialImage): Promise<void> {
    const { device } = this;
    let texture!: GPUTexture;
    const upload = (): void => {
      texture = device.createTexture({
        label: id,
        size: [width, height],
        mipLevelCount: levels.length,
        format: use === 'color' ? 'rgba8unorm-srgb' : 'rgba8unorm',
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
      });
      for (const [mipLevel, bytes] of levels.entries()) {
        const size = [width, height].map((side) => Math.max(side >> mipLevel, 1));
        device.queue.writeTexture({ texture, mipLevel }, bytes, { bytesPerRow: 4 * size[0] }, size);
      }
    };
    await checked(device, upload).catch((error: unknown) => {
      texture.destroy();
      throw error;
    });
    this.held.get(id)?.texture.destroy();
    const [red, green, blue, alpha] = Array.from(levels.at(-1)!, (byte, i) =>
      use === 'color' && i < 3 ? linearOfStored(byte / 255) : byte / 255,
    );
    this.held.set(id, { texture, mean, texel: [red, green, blue, alpha] });
    if (this.isDestroyed) this.destroy();
  }

  keepOnly(ids: readonly string[]): void {
    for (const [id, { texture }] of this.held) {
      if (ids.includes(id)) continue;
      texture.destroy();
      this.held.delete(id);
    }
  }

  destroy(): void {
    this.isDestroyed = true;
    this.keepOnly([]);
  }
}
