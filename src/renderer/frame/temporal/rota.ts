import { bytesOfTexture, type TextureShape } from '../../gpu/graph/handles';

/** Textures of one shape that take turns: a frame reads what the last one wrote, and writes another. */
export class Rota {
  /** Both are there after the first turn. Until the second, the earlier one holds nothing of use. */
  earlier: GPUTexture | undefined;
  latest: GPUTexture | undefined;
  private all: GPUTexture[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly label: string,
    private readonly shape: TextureShape,
  ) {}

  get bytes(): number {
    return this.all.length * bytesOfTexture(this.shape);
  }

  /** @param spared It is not written over, even if that takes a third texture. */
  turn(earlier = this.latest, spared?: GPUTexture): void {
    this.earlier = earlier ?? this.create();
    this.latest =
      this.all.find((each) => each !== this.earlier && each !== spared) ?? this.create();
  }

  /** Frees the third. */
  trim(): void {
    this.keep((each) => each === this.earlier || each === this.latest);
  }

  /** It stays usable. */
  destroy(): void {
    this.keep(() => false);
    this.earlier = this.latest = undefined;
  }

  private keep(isKept: (texture: GPUTexture) => boolean): void {
    for (const each of this.all) if (!isKept(each)) each.destroy();
    this.all = this.all.filter(isKept);
  }

  private create(): GPUTexture {
    const { width, height, format, usage } = this.shape;
    const texture = this.device.createTexture({
      label: this.label,
      size: [width, height],
      format,
      usage,
    });
    this.all.push(texture);
    return texture;
  }
}
