/** The field on a view's section plane. The host samples it on a lattice, and the view colours that. */
import type { Vector } from '../geometry/vector';
import type { Section } from './messages';

export const SLICE_MODES = ['off', 'distance', 'gradient'] as const;
export type SliceMode = (typeof SLICE_MODES)[number];

/** On each side of the surface. Beyond them the field is not sampled exactly, and is not shown. */
export const SLICE_BANDS = 10;

/** A gradient whose length is within this of 1 counts as a true distance's. */
export const SLOPE_TOLERANCE = 0.1;

/** In sRGB, for the picture and its legend. */
export const SLICE_COLORS = {
  inside: '#3f8fe0',
  outside: '#eba04a',
  /** Gradients of length 0, 1, and 2 or more. */
  shallow: '#00a08c',
  even: '#dcdcd8',
  steep: '#dc1c58',
} as const;

export interface SliceRequest {
  readonly section: Section;
  /** In metres: what is wanted lies within `reach` of `focus`, along each of the plane's axes. */
  readonly focus: Vector;
  readonly reach: number;
  readonly isolated: readonly number[];
  readonly hiddenGroups: readonly string[];
}

/** Point (i, j) lies at `origin + i·across + j·up`. */
export interface PlaneLattice {
  readonly origin: Vector;
  readonly across: Vector;
  readonly up: Vector;
  readonly columns: number;
  readonly rows: number;
}

export interface SliceFacts {
  /** In metres: between two samples, and the width of a band. */
  readonly step: number;
  readonly band: number;
  /** Those that were sampled, and those that the plane cuts beyond the limit. */
  readonly solids: number;
  readonly leftOut: number;
  /** The least and the greatest within the bands. Null if no sample lies there. */
  readonly gradientLengths: readonly [number, number] | null;
}

export interface Slice {
  readonly lattice: PlaneLattice;
  /** Two for each point, row by row: the distance in metres, and the gradient's length. */
  readonly samples: Float32Array;
  readonly facts: SliceFacts;
}
