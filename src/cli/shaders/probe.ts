/**
 * The encoding probe: every word of every instruction goes the way of a bake's, from the packer to the
 * device, and must come back under the name that it was packed with.
 */
import echo from '../../../shaders/generated/echo.wgsl?raw';
import instructions from '../../../shaders/generated/instructions.wgsl?raw';
import probe from '../../../shaders/sampler/probe.wgsl?raw';
import words from '../../../shaders/sampler/words.wgsl?raw';
import type { Holder } from '../../main/sampler/device-link';
import { DeviceTables } from '../../main/sampler/device-tables';
import { joined } from '../../main/sampler/joined';
import { keyed } from '../../main/sampler/keyed-tables';
import type { Numbers } from '../../shared/field/definition';
import { HEADER, HEADER_WORDS, type Kernel, KERNELS } from '../../shared/field/kernels';
import { ORIGIN } from '../../shared/geometry/vector';
import { BRICK_LAYOUT, BRICK_SAMPLES, BRICK_WORDS } from '../../shared/protocol/sampler';
import { BatchPacker, type PackedBatch } from '../../shared/sampler/batch';
import { commonEchoes, ECHO_WORDS, ECHOED_ROWS, ownEchoes } from './echo-wgsl';
import { fingerprintOf } from './generated-files';
import { type ProbeTape, probeTapes } from './probe-tapes';

export const PROBE_CODE = joined([instructions, words, echo, probe]);

export interface ProbeReport {
  readonly adapter: string;
  readonly fingerprint: string;
  readonly instructions: number;
  /** That were packed and compared. */
  readonly words: number;
  readonly faults: readonly string[];
}

/** Each tape as one brick. They are far too short to fill a batch in any other way. */
function batchOf(tapes: readonly ProbeTape[]): PackedBatch {
  const batches: PackedBatch[] = [];
  const packer = new BatchPacker(1, (batch) => batches.push(batch), tapes.length);
  for (const { tape } of tapes) packer.add({ origin: ORIGIN, tape });
  return batches[0];
}

function faultsOf(kernel: Kernel, packed: Numbers, echoed: Float32Array): string[] {
  const names = [...commonEchoes(KERNELS), ...ownEchoes(kernel)].map(({ name }) => name);
  const { fields, table } = kernel;
  const declared = HEADER_WORDS + fields.length + (table.isStored ? 1 : ECHOED_ROWS * table.stride);
  const faults = Object.entries(packed).flatMap(([name, value]) => {
    const found = echoed[names.indexOf(name)];
    return found === Math.fround(value)
      ? []
      : `${name} was packed as ${value}, and read as ${found}`;
  });
  if (packed['header words'] !== declared)
    faults.push(`${packed['header words']} words were packed, and ${declared} are declared`);
  return faults.map((fault) => `${kernel.name}: ${fault}`);
}

export async function probeEncoding(
  holder: Holder,
  code = PROBE_CODE,
  tapes = probeTapes(),
): Promise<ProbeReport> {
  const adapter = await holder.openSampler();
  await holder.compileSampler(code);
  const batch = keyed(batchOf(tapes));
  const echoes = await holder.sampleBricks(batch, new DeviceTables().place(batch));

  const fingerprint = fingerprintOf(KERNELS);
  const faults = code.includes(fingerprint) ? [] : ['the shaders are of another instruction set'];
  const missed = new Set(KERNELS);
  let words = 0;
  tapes.forEach(({ tape, given }, brick) => {
    let at = batch.bricks[BRICK_WORDS * brick + BRICK_LAYOUT.start];
    tape.forEach(({ opcode }, i) => {
      const header = Object.entries(HEADER).map(([name, word]): [string, number] => [
        `header ${name}`,
        batch.tape[at + word],
      ]);
      at += batch.tape[at + HEADER.words];
      if (!given.has(i)) return;
      const packed = { ...Object.fromEntries(header), ...given.get(i) };
      const echoed = echoes.subarray(BRICK_SAMPLES * brick + ECHO_WORDS * i);
      faults.push(...faultsOf(KERNELS[opcode], packed, echoed));
      words += Object.keys(packed).length;
      missed.delete(KERNELS[opcode]);
    });
  });
  for (const { name } of missed) faults.push(`${name}: the probe does not pack it`);
  return { adapter, fingerprint, instructions: KERNELS.length - missed.size, words, faults };
}
