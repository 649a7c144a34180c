/** Counted work as people read it: picked out of a frame, summed, and held against another report. */
import { z } from 'zod';

import { Refusal } from '../refusal';
import { quoted, suggestion, table } from '../wording';
import {
  type Counters,
  type FrameReading,
  nodeOf,
  type PassReading,
  sumCounters,
} from './measures';

export interface CounterFilter {
  /** Sums each node's passes. */
  readonly summary?: boolean;
  /** With the views that are seen through it. */
  readonly node?: string;
  /** A label or its first segments, with or without its node. */
  readonly pass?: string;
  /** The start of a counter's name. */
  readonly counter?: string;
}

const counters = z.record(z.string(), z.number());

export const counterReportSchema = z.object({
  /** By pass, or by node in a summary. */
  rows: z.record(z.string(), counters),
  /** The whole frame's. Left out when only some passes were asked for. */
  frame: counters.optional(),
});

export type CounterReport = z.infer<typeof counterReportSchema>;

const SUMMARY = ['draws', 'vertices', 'texels', 'dispatches', 'triangles.drawn'];

function isUnder(label: string, prefix: string): boolean {
  return `${label}/`.startsWith(`${prefix}/`);
}

function chosenPasses(
  passes: readonly PassReading[],
  { node, pass }: CounterFilter,
): PassReading[] {
  const withinNode = ({ label }: PassReading): string => label.slice(label.indexOf('/') + 1);
  const isPass =
    (name: string) =>
    (each: PassReading): boolean =>
      isUnder(each.label, name) || isUnder(withinNode(each), name);
  const nodes = [...new Set(passes.map(nodeOf))];
  if (node !== undefined && !nodes.includes(node)) {
    const hint = passes.some(isPass(node))
      ? `It is a pass: use "pass ${node}".`
      : suggestion(node, nodes);
    throw new Refusal(`the frame has no node ${quoted(node)}. ${hint}`);
  }
  const inNode = passes.filter(
    (each) => node === undefined || `${nodeOf(each)}>`.startsWith(`${node}>`),
  );
  if (pass === undefined) return inNode;
  if (!inNode.some(isPass(pass)))
    throw new Refusal(
      `there is no pass ${quoted(pass)}. ${suggestion(pass, inNode.map(withinNode))}`,
    );
  return inNode.filter(isPass(pass));
}

export function counterReport(reading: FrameReading, filter: CounterFilter = {}): CounterReport {
  const { summary, counter } = filter;
  const passes = chosenPasses(reading.passes, filter);
  const keyOf = summary ? nodeOf : ({ label }: PassReading): string => label;
  const only = (all: Counters, names?: readonly string[]): Counters =>
    Object.fromEntries(
      Object.entries(all).filter(([name]) =>
        counter === undefined ? (names?.includes(name) ?? true) : name.startsWith(counter),
      ),
    );
  const rows = [...new Set(passes.map(keyOf))]
    .map(
      (key) =>
        [
          key,
          only(
            sumCounters(passes.filter((each) => keyOf(each) === key)),
            summary ? SUMMARY : undefined,
          ),
        ] as const,
    )
    .filter(([, counts]) => Object.keys(counts).length > 0);
  const bytes = Object.entries(reading.bytes).map(
    ([name, count]) => [`bytes.${name}`, count] as const,
  );
  const whole = {
    'bytes.uploaded': reading.uploadedBytes,
    ...Object.fromEntries(bytes),
    'passes.dropped': reading.dropped.length,
  };
  const frame = filter.node === undefined && filter.pass === undefined ? only(whole) : {};
  if (rows.length + Object.keys(frame).length === 0 && counter !== undefined)
    throw new Refusal(
      `no counter starts with ${quoted(counter)}. ${suggestion(counter, Object.keys(sumCounters(passes)))}`,
    );
  return {
    rows: Object.fromEntries(rows),
    frame: Object.keys(frame).length > 0 ? frame : undefined,
  };
}

function rowsOf({ rows, frame }: CounterReport): [string, Counters][] {
  return Object.entries(frame ? { ...rows, frame } : rows);
}

export function describeCounters(report: CounterReport): string {
  const rows = rowsOf(report);
  const width = Math.max(...rows.map(([label]) => label.length));
  const lines = rows.map(([label, counts]) => {
    const words = Object.entries(counts).map(
      ([name, count]) => `${name} ${count.toLocaleString('en-US')}`,
    );
    return `${label.padEnd(width)}  ${words.join('  ')}`;
  });
  return lines.join('\n');
}

export interface CounterDifference {
  readonly row: string;
  readonly counter: string;
  readonly before: number;
  readonly after: number;
}

/** Each node's sums come first. They can be held to each other even where the passes differ. */
function withTotals(report: CounterReport): Map<string, Counters> {
  const passes = Object.entries(report.rows).map(([label, counters]) => ({
    label,
    counters,
    textures: [],
  }));
  const totals = [...new Set(passes.map(nodeOf))].map(
    (node) => [node, sumCounters(passes.filter((pass) => nodeOf(pass) === node))] as const,
  );
  return new Map([...totals, ...rowsOf(report)]);
}

/** A count that a report lacks is zero. A pass that only one has is left to its node's sums. */
export function compareCounters(before: CounterReport, after: CounterReport): CounterDifference[] {
  const [a, b] = [withTotals(before), withTotals(after)];
  const rows = [...new Set([...a.keys(), ...b.keys()])];
  return rows
    .filter((row) => !row.includes('/') || (a.has(row) && b.has(row)))
    .flatMap((row) => {
      const [was, is] = [a, b].map((rows) => new Map(Object.entries(rows.get(row) ?? {})));
      return [...new Set([...was.keys(), ...is.keys()])]
        .map((counter) => ({
          row,
          counter,
          before: was.get(counter) ?? 0,
          after: is.get(counter) ?? 0,
        }))
        .filter((each) => each.before !== each.after);
    });
}

export function describeDifferences(differences: readonly CounterDifference[]): string {
  const share = new Intl.NumberFormat('en-US', {
    style: 'percent',
    signDisplay: 'always',
    maximumSignificantDigits: 3,
  });
  return table(
    ['counter', 'before', 'after', 'change'],
    differences.map(({ row, counter, before, after }) => [
      `${row} ${counter}`,
      before,
      after,
      before === 0 ? 'new' : share.format(after / before - 1),
    ]),
  );
}
