/** What a diagnosis tells. Positions and lengths are in the world's metres. */
import type { Box } from '../geometry/box';
import type { Pose } from '../geometry/pose';
import { perAxis, type Vector } from '../geometry/vector';
import type { Party } from '../sim/snapshot';
import type { Picture, ViewState } from './messages';
import type { Preview } from './poses';

/** The debug views that are drawn over the finished picture, and change nothing of it. */
export const OVERLAYS = ['colliders', 'contacts'] as const;
export type Overlay = (typeof OVERLAYS)[number];

export const COMPARISONS = ['collider-field', 'field-mesh', 'coincidence', 'support'] as const;
export type Comparison = (typeof COMPARISONS)[number];

export type Verdict = 'red' | 'clean' | 'unknown';

/** Each with the comparison that finds it. */
export const FINDING_KINDS = {
  'collider-outside': 'collider-field',
  'collider-inside': 'collider-field',
  uncovered: 'collider-field',
  undrawn: 'field-mesh',
  stray: 'field-mesh',
  coincident: 'coincidence',
  unsupported: 'support',
} as const satisfies Record<string, Comparison>;
export type SceneFindingKind = keyof typeof FINDING_KINDS;

/** In sRGB. */
export const INKS = {
  red: '#ff3b47',
  clean: '#3ddc84',
  unknown: '#ffc233',
  mover: '#5cc8ff',
} as const;

/** One point of a surface, held against another surface. */
export interface Witness {
  readonly verdict: Verdict;
  readonly position: Vector;
  /** Out of the surface that it lies on. */
  readonly normal: Vector;
  /** The other surface's nearest point, and the way there. Null if none was found. */
  readonly nearest: Vector | null;
  readonly gap: number | null;
  /** The most that is clean. For faces that coincide, the most that is red. */
  readonly budget: number;
}

/** Red witnesses with one cause. */
export interface SceneFinding {
  /** From 1, the gravest first. It is the number on its badge. */
  readonly number: number;
  readonly kind: SceneFindingKind;
  readonly comparison: Comparison;
  readonly placement: number;
  readonly creation: string;
  /** The bake group, the place among the creation's colliders, and the placement that it coincides with. */
  readonly solid: string | null;
  readonly collider: number | null;
  readonly other: number | null;
  readonly witnesses: number;
  readonly worst: Witness;
  readonly bounds: Box;
  readonly message: string;
}

/** An enclosed witness lies where nothing can reach or see it, and is not judged. */
export type Tally = Record<Verdict | 'enclosed', number>;

export interface Coverage {
  /** Placements: those examined, those whose bakes have not ended, and those beyond the limit. */
  readonly examined: number;
  readonly baking: number;
  readonly leftOut: number;
  /** Witnesses. */
  readonly comparisons: Readonly<Record<Comparison, Tally>>;
}

export interface JudgedContact {
  readonly mover: Party;
  readonly other: Party;
  readonly position: Vector;
  readonly normal: Vector;
  readonly gap: number;
  readonly isGround: boolean;
  /** Empty between two characters, or at a placement that was not examined. */
  readonly witnesses: Readonly<Partial<Record<Comparison, Witness>>>;
}

export interface SceneReport {
  readonly view: Overlay;
  /** Null outside play. */
  readonly tick: number | null;
  readonly findings: readonly SceneFinding[];
  /** Findings beyond the list's limit. Their witnesses are marked all the same. */
  readonly unlisted: number;
  readonly coverage: Coverage;
  readonly contacts: readonly JudgedContact[];
}

/**
 * For each stroke: its start, its width in pixels, its end, and its colour as 0xrrggbb. In place of a
 * width, a witness has its spacing in metres, negated: its dot shrinks before it hides what it marks.
 */
export const STROKE_FLOATS = 8;

export function strokeColorOf(hex: string): number {
  return parseInt(hex.slice(1), 16);
}

/** A report, and what is drawn of it. */
export interface Evidence {
  /** Another one means other evidence. */
  readonly edition: number;
  readonly report: SceneReport;
  /** The positions of strokes and footprints are from here. */
  readonly origin: Vector;
  readonly strokes: Float32Array;
  /** A centre and a radius for each red witness. Null if there are too many, and then focus stays off. */
  readonly footprints: Float32Array | null;
}

export interface EvidenceRequest {
  readonly view: Overlay;
  /** In a world with too many placements, those nearest to this are examined. */
  readonly around: Vector;
  readonly isolated: readonly number[];
  readonly hiddenGroups: readonly string[];
  /** What the view shows of the world's motion outside play. Without it, all is at rest. */
  readonly preview?: Preview;
  /** The edition that the view has. */
  readonly known?: number;
}

/** In metres: the steps of `around`, so that most moves of the camera ask for nothing new. */
const STEP = 8;

export function requestOf(
  view: Overlay,
  { pose, isolated, hiddenGroups, preview }: ViewState,
): EvidenceRequest {
  const around = perAxis((i) => STEP * Math.round(pose.target[i] / STEP));
  return { view, around, isolated, hiddenGroups, preview: preview ?? undefined };
}

/** In pixels from the top left. */
export interface Badge {
  readonly finding: number;
  /** Its gap in words, or empty. */
  readonly caption: string;
  readonly anchor: readonly [x: number, y: number];
  readonly box: readonly [left: number, top: number, width: number, height: number];
}

export interface BadgeLayout {
  readonly badges: readonly Badge[];
  /** The numbers of the findings that are in the picture and have no badge, and of those that are not in it. */
  readonly overflow: readonly number[];
  readonly outOfView: readonly number[];
}

/** Two pictures of the same samples, and the report that the second one shows. */
export interface EvidenceCapture extends BadgeLayout {
  readonly beauty: Picture;
  readonly annotated: Picture;
  readonly report: SceneReport;
  readonly camera: Pose;
  /** Whether it was in force. */
  readonly focus: boolean;
}
