/** The two things that a frame can draw: a picture, or the facts behind one pixel. */
export const OUTPUTS = {
  picture: { format: 'rgba8unorm', samples: 4 },
  probe: { format: 'rgba32uint', samples: 1 },
} as const;

/** Also the name of the fragment entry point that draws it. */
export type Output = keyof typeof OUTPUTS;

/** Reversed: 1 is the near plane, and 0 is infinitely far. */
export const DEPTH_FORMAT = 'depth32float';

/** The part of a pipeline's description that follows from its shader and its output. */
export function stagesFor(
  module: GPUShaderModule,
  output: Output,
  blend?: GPUBlendState,
): Pick<GPURenderPipelineDescriptor, 'label' | 'vertex' | 'fragment' | 'multisample'> {
  const { format, samples } = OUTPUTS[output];
  return {
    label: `${module.label} ${output}`,
    vertex: { module },
    fragment: { module, entryPoint: output, targets: [{ format, blend }] },
    multisample: { count: samples },
  };
}

/** Makes each value at its first use: a software GPU compiles pipelines slowly. */
export function lazy<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key)!;
  };
}

/** Draws into an open render pass that has the frame's bindings as group 0. */
export type Draw = (pass: GPURenderPassEncoder, output: Output) => void;
