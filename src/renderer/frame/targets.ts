import type { Size } from '../../shared/protocol/messages';
import { bytesOfTexture, type TextureShape } from '../gpu/graph/handles';
import { DEPTH_FORMAT } from './constants';

/** Targets are made in steps of this many pixels, which the pyramid's levels divide evenly. */
const STEP = 256;

/** They are made three at a time. */
const PYRAMID_LEVELS = 6;

function steppedUp({ width, height }: Size): Size {
  return { width: STEP * Math.ceil(width / STEP), height: STEP * Math.ceil(height / STEP) };
}

/**
 * The textures that a view keeps from frame to frame. The picture takes their top left corner, so a
 * window that is being resized seldom needs new ones.
 */
export class Targets {
  readonly size: Size;
  readonly bytes: number;
  readonly depth: GPUTexture;
  readonly visibility: GPUTexture;
  readonly surfaces: GPUTexture;
  readonly pyramid: GPUTexture;
  /** The picture in the display's colours, without its outlines. */
  readonly developed: GPUTexture;

  /** @param outgrown The targets that these replace, if the picture may be growing still. */
  constructor(device: GPUDevice, picture: Size, outgrown?: Targets) {
    const { width, height } = (this.size = steppedUp({
      width: Math.max(picture.width, outgrown?.size.width ?? 0),
      height: Math.max(picture.height, outgrown?.size.height ?? 0),
    }));
    const { TEXTURE_BINDING, RENDER_ATTACHMENT, STORAGE_BINDING } = GPUTextureUsage;
    const make = (label: string, format: GPUTextureFormat, usage: number, rest = {}): GPUTexture =>
      device.createTexture({
        label,
        size: [width, height],
        format,
        usage: usage | TEXTURE_BINDING,
        ...rest,
      });
    this.depth = make('depth', DEPTH_FORMAT, RENDER_ATTACHMENT);
    this.visibility = make('visibility', 'r32uint', RENDER_ATTACHMENT);
    this.surfaces = make('surfaces', 'rgba32uint', STORAGE_BINDING);
    this.pyramid = make('pyramid', 'r32float', STORAGE_BINDING, {
      size: [width / 2, height / 2],
      mipLevelCount: PYRAMID_LEVELS,
    });
    this.developed = make('developed', 'rgba16float', STORAGE_BINDING);
    this.bytes = this.all.reduce((sum, texture) => sum + bytesOfTexture(texture), 0);
  }

  holds({ width, height }: Size): boolean {
    return width <= this.size.width && height <= this.size.height;
  }

  isLargerThanNeeded(picture: Size): boolean {
    const { width, height } = steppedUp(picture);
    return width * height < this.size.width * this.size.height;
  }

  /** For a transient of the same size. */
  shape(format: GPUTextureFormat, usage: GPUTextureUsageFlags): TextureShape {
    return { ...this.size, format, usage: usage | GPUTextureUsage.TEXTURE_BINDING };
  }

  destroy(): void {
    for (const texture of this.all) texture.destroy();
  }

  private get all(): GPUTexture[] {
    return [this.depth, this.visibility, this.surfaces, this.pyramid, this.developed];
  }
}
