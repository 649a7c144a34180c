/**
 * Runs WGSL over strided views of u32 that may share buffers in any way. WebGPU forbids binding a
 * buffer twice where one binding writes, so each buffer is bound once, and the code reaches a view
 * through generated functions. Offsets, strides and lengths are uniforms: only a new pattern of
 * sharing compiles anything.
 */
import type { GPUCommandGraph } from '../graph/command-graph';
import type { BufferHandle, GraphDataView } from '../graph/handles';

export type WordView = GraphDataView<'uint32'>;
export type WordViews = Readonly<Record<string, WordView>>;

export interface WordKernel {
  readonly label: string;
  /**
   * It has a `fn STEP(i: u32)` for each step. For a view NAME it may call `NAME_length()` and
   * `NAME_load(i)`, and for an output `NAME_store(i, v)`, `NAME_add(i, v)` and `NAME_min(i, v)`,
   * which are atomic. The last two give the former value.
   */
  readonly code: string;
}

export interface WordKernelCall {
  readonly label: string;
  readonly inputs: WordViews;
  readonly outputs: WordViews;
  /** In order, each with how many times it runs. A step sees all that earlier ones wrote. */
  readonly steps: Readonly<Record<string, number>>;
}

const WORKGROUP_SIZE = 256;
/** Enough to fill any GPU, and far below the limit of 65,535. Beyond it, each thread loops. */
const MOST_WORKGROUPS = 4096;

interface Shape {
  /** For each storage binding. The uniforms follow them. */
  readonly writable: readonly boolean[];
  readonly views: readonly { name: string; binding: number }[];
  readonly steps: readonly string[];
}

interface Compiled {
  readonly layout: GPUBindGroupLayout;
  readonly pipelines: readonly GPUComputePipeline[];
}

const compiled = new WeakMap<GPUDevice, Map<string, Compiled>>();

function accessorsOf(name: string, index: number, binding: number, writable: boolean): string {
  const word = `words${binding}[spans[${index}].start + i * spans[${index}].stride]`;
  const length = `fn ${name}_length() -> u32 { return spans[${index}].length; }`;
  if (!writable) return `${length}\nfn ${name}_load(i: u32) -> u32 { return ${word}; }`;
  return `${length}
    fn ${name}_load(i: u32) -> u32 { return atomicLoad(&${word}); }
    fn ${name}_store(i: u32, v: u32) { atomicStore(&${word}, v); }
    fn ${name}_add(i: u32, v: u32) -> u32 { return atomicAdd(&${word}, v); }
    fn ${name}_min(i: u32, v: u32) -> u32 { return atomicMin(&${word}, v); }`;
}

function sourceOf({ code }: WordKernel, { writable, views, steps }: Shape): string {
  const spanCount = views.length + steps.length;
  return [
    'struct Span { start: u32, stride: u32, @size(8) length: u32 }',
    `@group(0) @binding(${writable.length}) var<uniform> spans: array<Span, ${spanCount}>;`,
    ...writable.map((writes, binding) => {
      const [access, word] = writes ? ['read_write', 'atomic<u32>'] : ['read', 'u32'];
      return `@group(0) @binding(${binding}) var<storage, ${access}> words${binding}: array<${word}>;`;
    }),
    ...views.map(({ name, binding }, i) => accessorsOf(name, i, binding, writable[binding])),
    ...steps.map(
      (step, i) => `
      @compute @workgroup_size(${WORKGROUP_SIZE})
      fn run_${step}(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) size: vec3u) {
        for (var i = id.x; i < spans[${views.length + i}].length; i += size.x * ${WORKGROUP_SIZE}) {
          ${step}(i);
        }
      }`,
    ),
    code,
  ].join('\n');
}

function compile(device: GPUDevice, kernel: WordKernel, shape: Shape): Compiled {
  const { label } = kernel;
  const types = shape.writable.map((writes) => (writes ? 'storage' : 'read-only-storage'));
  const layout = device.createBindGroupLayout({
    label,
    entries: [...types, 'uniform' as const].map((type, binding) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type },
    })),
  });
  const module = device.createShaderModule({ label, code: sourceOf(kernel, shape) });
  const pipelineLayout = device.createPipelineLayout({ label, bindGroupLayouts: [layout] });
  const pipelines = shape.steps.map((step) =>
    device.createComputePipeline({
      label: `${label}: ${step}`,
      layout: pipelineLayout,
      compute: { module, entryPoint: `run_${step}` },
    }),
  );
  return { layout, pipelines };
}

function compileOnce(device: GPUDevice, kernel: WordKernel, shape: Shape): Compiled {
  if (!compiled.has(device)) compiled.set(device, new Map());
  const known = compiled.get(device)!;
  const key = kernel.label + JSON.stringify(shape);
  if (!known.has(key)) known.set(key, compile(device, kernel, shape));
  return known.get(key)!;
}

const buffersOf = (views: WordViews): BufferHandle[] => [
  ...new Set(Object.values(views).map(({ buffer }) => buffer)),
];

/** Adds one compute pass, with a dispatch for each step that has work. */
export function addWordKernel(
  graph: GPUCommandGraph,
  kernel: WordKernel,
  { label, inputs, outputs, steps }: WordKernelCall,
): void {
  const views = { ...inputs, ...outputs };
  const [buffers, writes] = [buffersOf(views), buffersOf(outputs)];
  const limit = graph.device.limits.maxStorageBufferBindingSize;
  for (const { label: name, size } of buffers)
    if (size > limit)
      throw new Error(`${label}: "${name}" has ${size} bytes, and a binding holds ${limit}`);

  const { layout, pipelines } = compileOnce(graph.device, kernel, {
    writable: buffers.map((buffer) => writes.includes(buffer)),
    views: Object.keys(views).map((name) => ({
      name,
      binding: buffers.indexOf(views[name].buffer),
    })),
    steps: Object.keys(steps),
  });
  const counts = Object.values(steps);
  const spans = graph.upload(
    `${label} spans`,
    new Uint32Array([
      ...Object.values(views).flatMap((v) => [v.byteOffset / 4, v.byteStride / 4, v.length, 0]),
      ...counts.flatMap((count) => [0, 0, count, 0]),
    ]),
  );
  graph.addComputePass({
    label,
    reads: [...buffersOf(inputs), spans],
    writes,
    record(recorder) {
      const bindings = recorder.bindGroup(layout, [...buffers, spans]);
      counts.forEach((count, step) => {
        const workgroups = Math.min(Math.ceil(count / WORKGROUP_SIZE), MOST_WORKGROUPS);
        if (workgroups > 0) recorder.dispatch(pipelines[step], bindings, workgroups);
      });
    },
  });
}
