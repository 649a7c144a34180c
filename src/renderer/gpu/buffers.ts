import type { Size } from '../../shared/protocol/messages';

export function bufferWith(
  device: GPUDevice,
  label: string,
  usage: GPUBufferUsageFlags,
  contents: ArrayBuffer | ArrayBufferView,
): GPUBuffer {
  const buffer = device.createBuffer({
    label,
    size: contents.byteLength,
    usage: usage | GPUBufferUsage.COPY_DST,
  });
  device.queue.writeBuffer(buffer, 0, contents);
  return buffer;
}

/** Binds the resources in order, from binding 0. */
export function bindInOrder(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  resources: readonly GPUBindingResource[],
): GPUBindGroup {
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return device.createBindGroup({ label: layout.label, layout, entries });
}

/** Bindings in order from 0, each seen by the vertex and the fragment stage. */
export function layoutInOrder(
  device: GPUDevice,
  label: string,
  kinds: readonly Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>[],
): GPUBindGroupLayout {
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  return device.createBindGroupLayout({
    label,
    entries: kinds.map((kind, binding) => ({ binding, visibility, ...kind })),
  });
}

export const UNIFORM = { buffer: { type: 'uniform' } } as const;
export const STORAGE = { buffer: { type: 'read-only-storage' } } as const;

/** A rectangle of a texture, with no padding between its rows. */
export async function readTexels(
  device: GPUDevice,
  source: GPUTexelCopyTextureInfo,
  { width, height }: Size,
  texelBytes: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const rowBytes = width * texelBytes;
  const bytesPerRow = 256 * Math.ceil(rowBytes / 256);
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const buffer = device.createBuffer({ label: 'readback', size: bytesPerRow * height, usage });
  try {
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer(source, { buffer, bytesPerRow }, [width, height]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const padded = new Uint8Array(buffer.getMappedRange());
    const texels = new Uint8Array(rowBytes * height);
    for (let row = 0; row < height; row++) {
      texels.set(padded.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes), row * rowBytes);
    }
    return texels;
  } finally {
    buffer.destroy();
  }
}
