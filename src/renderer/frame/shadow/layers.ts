import { bytesOfTexture } from '../../gpu/graph/handles';
import { DEPTH_FORMAT } from '../constants';
import type { Layer } from './map';

/** The texture that holds the maps, with as many layers as have been needed, and what is drawn in each. */
export class Layers {
  texture: GPUTexture | undefined;
  bytes = 0;

  private drawn: (Layer | undefined)[] = [];
  private side = 0;

  constructor(private readonly device: GPUDevice) {}

  placeOf(layer: Layer): number {
    return this.drawn.indexOf(layer);
  }

  forget(): void {
    this.drawn.fill(undefined);
  }

  /**
   * Gives each a place, and returns those that must be drawn there.
   * @param shrinks Whether spare layers are given up, which costs the drawing of all the others.
   */
  hold(wanted: readonly Layer[], side: number, shrinks: boolean): Layer[] {
    const spare = this.drawn.length - wanted.length;
    if (side !== this.side || spare < 0 || (shrinks && spare > 0)) this.make(side, wanted.length);
    this.drawn = this.drawn.map((layer) => wanted.find((each) => each === layer));
    const missing = wanted.filter((layer) => !this.drawn.includes(layer));
    for (const layer of missing) this.drawn[this.drawn.indexOf(undefined)] = layer;
    return missing;
  }

  destroy(): void {
    this.texture?.destroy();
  }

  private make(side: number, count: number): void {
    this.destroy();
    this.texture = this.device.createTexture({
      label: 'shadow map',
      size: [side, side, count],
      format: DEPTH_FORMAT,
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
    });
    this.bytes = bytesOfTexture(this.texture);
    this.side = side;
    this.drawn = Array.from({ length: count }, () => undefined);
  }
}
