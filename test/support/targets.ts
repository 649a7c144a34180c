/** Runs one tape on each target that the maths interface is lowered to. */
import { dawnDevice } from '../../src/cli/dawn';
import { checked } from '../../src/renderer/gpu/device';
import { bufferWith } from '../../src/renderer/gpu/buffers';
import { fixedPointInterpreter } from '../../src/shared/field/lower/fixed-point';
import { wgslInterpreter } from '../../src/shared/field/lower/wgsl';
import { TABLE_ALIGNMENT, TableHeap } from '../../src/shared/field/table-heap';
import { encode, tablesOf, wordsOf } from '../../src/shared/field/tape';

export function encoded(tape, Words) {
  const words = new Words(wordsOf(tape));
  const sizes = [...new Set(tablesOf(tape))].map((table) => table.length + TABLE_ALIGNMENT);
  const heap = new TableHeap(new Float32Array(sizes.reduce((sum, size) => sum + size, 1)));
  encode(tape, 'material', words, heap);
  return { words, heap };
}

export function inFixedPoint(kernels, tape, points) {
  const [run, { words, heap }] = [fixedPointInterpreter(kernels), encoded(tape, Float64Array)];
  return points.map((point) => Number(run(words, point, heap)[0]) / 65536);
}

/** Gives a function from a tape and points to `{ distance, gradient }` for each. */
export async function wgslRunner(kernels) {
  const device = await dawnDevice();
  const code = `
    @group(0) @binding(0) var<storage, read> tape: array<f32>;
    @group(0) @binding(1) var<storage, read_write> points: array<vec4f>;
    @group(0) @binding(2) var<storage, read> tables: array<f32>;
    ${wgslInterpreter(kernels, 'gradient', 8)}
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
      _ = tables[0];
      points[id.x] = mapCore(0u, arrayLength(&tape), points[id.x].xyz);
    }`;
  const pipeline = await checked(device, () =>
    device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    }),
  );
  return async (tape, points) => {
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const code = encoded(tape, Float32Array);
    const words = bufferWith(device, 'tape', STORAGE, code.words);
    const tables = bufferWith(device, 'tables', STORAGE, code.heap.words);
    const data = bufferWith(
      device,
      'points',
      STORAGE | COPY_SRC,
      new Float32Array(points.flatMap((p) => [...p, 0])),
    );
    const readback = device.createBuffer({ size: data.size, usage: COPY_DST | MAP_READ });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: [words, data, tables].map((resource, binding) => ({ binding, resource })),
      }),
    );
    pass.dispatchWorkgroups(points.length);
    pass.end();
    encoder.copyBufferToBuffer(data, 0, readback, 0, data.size);
    await checked(device, () => device.queue.submit([encoder.finish()]));
    await readback.mapAsync(GPUMapMode.READ);
    const planes = [...new Float32Array(readback.getMappedRange())];
    return points.map((_, i) => ({
      distance: planes[4 * i],
      gradient: planes.slice(4 * i + 1, 4 * i + 4),
    }));
  };
}

export const greatestGap = (a, b) =>
  Math.max(...a.flat().map((value, i) => Math.abs(value - b.flat()[i])));
