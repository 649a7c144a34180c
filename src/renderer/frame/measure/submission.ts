import { type FrameReading, nodeOf, type PassReading } from '../../../shared/protocol/measures';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { Meter } from './meter';
import type { Tallies } from './tallies';

type Own = Pick<FrameReading, 'shaded' | 'bytes'> & { readonly uploadedBytes?: number };

/** Apart from `submit`, whose closures hold the graph. */
function readingOf(tallies: Tallies, rest: Omit<FrameReading, 'passes' | 'began'>): FrameReading {
  return {
    get passes() {
      return tallies.passes;
    },
    began: tallies.began,
    ...rest,
  };
}

/**
 * Encodes a graph and submits it at once. It resolves when the GPU has finished, and rejects if the device is lost.
 * @param start When the work on it began, as `performance.now()` has it.
 * @param own Asked for when the graph has its memory.
 */
export function submit(
  graph: GPUCommandGraph,
  meter: Meter,
  start: number,
  own: () => Own,
): Promise<FrameReading> {
  const { device } = graph;
  const declared = performance.now();
  const encoder = device.createCommandEncoder();
  const [report, pending] = meter.encode(graph, encoder);
  const commands = encoder.finish();
  const encoded = performance.now();
  device.queue.submit([commands]);
  const arrived = pending.arrived();
  const { shaded, bytes, uploadedBytes = 0 } = own();
  const submitted = performance.now();

  return arrived.then(() => {
    const waited = performance.now();
    const { tallies, overflowed } = pending.finish();
    const cpu = {
      declare: declared - start,
      encode: encoded - declared,
      submit: submitted - encoded,
      read: performance.now() - waited,
    };
    return readingOf(tallies, {
      drewShadow: report.passes.some((pass) => nodeOf(pass) === 'shadow'),
      ...{ shaded, bytes, cpu, overflowed },
      dropped: report.dropped,
      uploadedBytes: report.uploadedBytes + uploadedBytes,
      waitMs: waited - submitted,
    });
  });
}

/** A frame's part, with what comes before its passes' labels. */
export type Part = readonly [node: string, reading: FrameReading];

/** As one frame. The passes of a part without a node keep their labels. */
export function joined(parts: readonly Part[], bytes: FrameReading['bytes']): FrameReading {
  const readings = parts.map(([, reading]) => reading);
  const sum = (of: (reading: FrameReading) => number): number =>
    readings.reduce((total, reading) => total + of(reading), 0);
  const began = readings.find((reading) => reading.began !== undefined)?.began;
  const within = (node: string, label: string): string =>
    node ? `${node}/${label.replace(/^view\//, '')}` : label;
  const passesOf = ([node, reading]: Part): PassReading[] =>
    reading.passes.map(({ label, span, ...rest }) => {
      const delay = reading.began! - began!;
      const late = span && { span: [span[0] + delay, span[1] + delay] as const };
      return { ...rest, label: within(node, label), ...late };
    });
  let passes: PassReading[] | undefined;
  return {
    get passes() {
      return (passes ??= parts.flatMap(passesOf));
    },
    get drewShadow() {
      return readings.some(({ drewShadow }) => drewShadow);
    },
    began,
    bytes,
    shaded: readings.some(({ shaded }) => shaded),
    dropped: parts.flatMap(([node, { dropped }]) => dropped.map((label) => within(node, label))),
    uploadedBytes: sum(({ uploadedBytes }) => uploadedBytes),
    cpu: {
      declare: sum(({ cpu }) => cpu.declare),
      encode: sum(({ cpu }) => cpu.encode),
      submit: sum(({ cpu }) => cpu.submit),
      read: sum(({ cpu }) => cpu.read),
    },
    waitMs: readings.at(-1)?.waitMs ?? 0,
    overflowed: readings.some(({ overflowed }) => overflowed),
  };
}
