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
