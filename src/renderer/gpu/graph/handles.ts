/** What passes name in place of GPU objects. A transient one belongs to the graph that made it. */

export interface BufferHandle {
  readonly kind: 'buffer';
  readonly label: string;
  readonly size: number;
  readonly usage: GPUBufferUsageFlags;
  /** The caller's own. Without it the buffer is transient, and starts with unknown contents. */
  readonly imported?: GPUBuffer;
}

export interface TextureShape {
  readonly width: number;
  readonly height: number;
  readonly format: GPUTextureFormat;
  readonly usage: GPUTextureUsageFlags;
  readonly mipLevelCount?: number;
  /** A transient texture has one. */
  readonly depthOrArrayLayers?: number;
}

export interface TextureHandle extends TextureShape {
  readonly kind: 'texture';
  readonly label: string;
  /** Likewise. */
  readonly imported?: GPUTexture;
  /** Whether that may be another each time that the graph is encoded. */
  readonly changes?: boolean;
  readonly isVolume?: boolean;
}

/** What is left out is the whole texture's. */
export interface TexturePart {
  readonly mip?: number;
  readonly layer?: number;
  readonly dimension?: GPUTextureViewDimension;
}

export type Handle = BufferHandle | TextureHandle;

/** `length` values of one format in a buffer, which need not lie side by side. */
export interface GraphDataView<Format extends 'uint32' | 'float32x4' = 'uint32' | 'float32x4'> {
  readonly buffer: BufferHandle;
  readonly format: Format;
  readonly length: number;
  readonly byteOffset: number;
  readonly byteStride: number;
}

/** Of the formats that Kiln uses. Any other is counted as the widest. */
const TEXEL_BYTES: Partial<Record<GPUTextureFormat, number>> = {
  r8unorm: 1,
  r32uint: 4,
  r32float: 4,
  rgba8unorm: 4,
  depth32float: 4,
  r16float: 2,
  'rgba8unorm-srgb': 4,
  rgba16float: 8,
  rg32float: 8,
  rg32uint: 8,
};

/** Each property of a GPU's texture is a call into the driver's binding. */
const knownBytes = new WeakMap<TextureShape, number>();

export function bytesOfTexture(shape: TextureShape): number {
  const known = knownBytes.get(shape);
  if (known) return known;
  const { width, height, format, mipLevelCount = 1, depthOrArrayLayers = 1 } = shape;
  let texels = 0;
  for (let mip = 0; mip < mipLevelCount; mip++)
    texels += Math.max(width >> mip, 1) * Math.max(height >> mip, 1);
  const bytes = texels * depthOrArrayLayers * (TEXEL_BYTES[format] ?? 16);
  knownBytes.set(shape, bytes);
  return bytes;
}
