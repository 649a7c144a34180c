import { checked } from '../device';

const LABEL = 'sampler';

/** `mapCore` has one on a line for each opcode, in their order. */
const CASE = /^ *case OP_.*\n/gm;

/** Of a software adapter's pipelines. The oldest goes first. */
const MOST_KEPT = 64;

/** Gives the pipeline for a batch that uses these opcodes. */
export type Pipelines = (opcodes: readonly number[]) => GPUComputePipeline;

export function withOnlyOpcodes(code: string, opcodes: readonly number[]): string {
  let opcode = 0;
  return code.replace(CASE, (line) => (opcodes.includes(opcode++) ? line : ''));
}

/**
 * A real GPU gets one pipeline, since its compiler could round two of them differently, and bricks would
 * then not meet. SwiftShader rounds as the code says; but it runs every case of a switch, and takes
 * many seconds to compile them all. So its pipelines hold only the cases that a batch needs.
 */
export async function pipelinesOf(
  device: GPUDevice,
  code: string,
  group: GPUBindGroupLayout,
): Promise<Pipelines> {
  const layout = device.createPipelineLayout({ label: LABEL, bindGroupLayouts: [group] });
  const describe = (text: string): GPUComputePipelineDescriptor => ({
    label: LABEL,
    layout,
    compute: { module: device.createShaderModule({ label: LABEL, code: text }) },
  });
  if (!device.adapterInfo.isFallbackAdapter) {
    const whole = await device.createComputePipelineAsync(
      await checked(device, () => describe(code)),
    );
    return () => whole;
  }
  const kept: { opcodes: readonly number[]; pipeline: GPUComputePipeline }[] = [];
  return (opcodes) => {
    const known = kept.find((each) => opcodes.every((opcode) => each.opcodes.includes(opcode)));
    if (known) return known.pipeline;
    const pipeline = device.createComputePipeline(describe(withOnlyOpcodes(code, opcodes)));
    if (kept.push({ opcodes, pipeline }) > MOST_KEPT) kept.shift();
    return pipeline;
  };
}
