/** While a drag changes much of a creation, coarse bakes of all of it are shown in place of the fine one. */
import type { Creation } from '../../shared/document/schema';
import { Line } from './line';

/** A thread patches this many chunks in about a fifth of a second. */
const QUICK_CHUNKS = 64;

/** Where less than this share changes, a coarse bake of the whole would save too little. */
const LEAST_SHARE = 1 / 4;

/** A draft has about this many chunks for each thread. */
const DRAFT_CHUNKS = 12;

export interface Drafts {
  readonly line: Line;
  /** Of their cell to the creation's. */
  readonly factor: number;
}

/** Nothing if the fine bakes keep up, going by how much the running one has found to change. */
export function draftsFor({ running, whole }: Line, threads: number): Drafts | undefined {
  const changed = running?.changed ?? 0;
  const chunks = whole?.chunks.length ?? Infinity;
  if (changed <= QUICK_CHUNKS * threads || changed < LEAST_SHARE * chunks) return undefined;
  const factor = Math.max(2, Math.round(Math.sqrt(chunks / (DRAFT_CHUNKS * threads))));
  return { line: new Line(), factor };
}

export function draftOf(creation: Creation, { factor }: Drafts): Creation {
  return { ...creation, cell: factor * creation.cell };
}
