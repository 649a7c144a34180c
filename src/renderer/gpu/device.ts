const WANTED: readonly GPUFeatureName[] = ['indirect-first-instance', 'timestamp-query'];

/** The best adapter's device, with the largest buffers that it allows. Nothing if there is none. */
export async function requestDevice(gpu: GPU): Promise<GPUDevice | undefined> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return undefined;
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({
    label: 'kiln',
    requiredFeatures: WANTED.filter((feature) => adapter.features.has(feature)),
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
}

/** Runs GPU calls, and rejects if they were invalid or ran out of memory, which is otherwise silent. */
export async function checked<T>(device: GPUDevice, calls: () => T): Promise<T> {
  device.pushErrorScope('out-of-memory');
  device.pushErrorScope('validation');
  let errors: Promise<GPUError | null>[];
  let result: T;
  try {
    result = calls();
  } finally {
    errors = [device.popErrorScope(), device.popErrorScope()];
  }
  const error = (await Promise.all(errors)).findLast(Boolean);
  if (error) throw new Error(`the GPU refused: ${error.message}`);
  return result;
}
