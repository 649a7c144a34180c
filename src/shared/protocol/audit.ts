/** What an audit tells. Lengths are in the creation's own metres, unless a key says otherwise. */
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';

/** What is found in a mesh, the gravest first. */
export const FAULT_KINDS = [
  'open-edge',
  'non-manifold-edge',
  'pinched-vertex',
  'flipped',
  'thin-wall',
  'island',
  'void',
  'missing',
  'stray',
  'crossing',
  'folded',
] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

/** The bake itself finds what is too thin for its cell. */
export type FindingKind = FaultKind | 'thin-for-cell';

/** Two lines from a common nozzle, in metres. */
export const DEFAULT_MIN_WALL = 0.0008;

/** Listed of each kind, in each solid. */
export const MOST_PLACES = 50;

/** In cells. The field is pruned for this much around the mesh, at a cost that grows as its cube. */
export const MOST_TOLERANCE = 8;

export interface AuditOptions {
  readonly creation?: string;
  /** In metres. Without it, a cell, and a distance beyond that is only a warning. */
  readonly tolerance?: number;
  readonly print?: boolean;
  /** In the world's metres. It implies `print`. */
  readonly minWall?: number;
  /** Whether warnings fail it too. */
  readonly strict?: boolean;
}

export interface Spot {
  readonly position: Vector;
  /** As messages name it. Null if none is near. */
  readonly shape: string | null;
  /** That shape's JSON Pointer. */
  readonly node: string | null;
}

export interface Finding extends Spot {
  readonly kind: FindingKind;
  readonly severity: 'error' | 'warning';
  readonly creation: string;
  readonly group: string | null;
  readonly bounds: Box;
  /** The edges, triangles or samples that it gathers. */
  readonly count: number;
  /** The worst distance or thickness, or the volume. */
  readonly measure: number | null;
  /** Where it is in the creation's first placement, in the world's frame. */
  readonly inWorld: {
    readonly placement: number;
    readonly position: Vector;
    readonly bounds: Box;
    /** Away from the solid, of unit length; or zero if that is not known. */
    readonly outward: Vector;
  };
  readonly message: string;
}

export interface SolidReport {
  readonly creation: string;
  readonly group: string | null;
  /** Null for a mesh that is placed unbaked, as are the distances. */
  readonly cell: number | null;
  readonly triangles: number;
  readonly shells: number;
  readonly volume: number;
  readonly meshToField: (Spot & { readonly distance: number }) | null;
  readonly fieldToMesh: (Spot & { readonly distance: number }) | null;
  /** Of faults, and of the places that they are gathered into. */
  readonly counts: Readonly<Record<FindingKind, number>>;
  readonly places: Readonly<Record<FindingKind, number>>;
}

export interface AuditReport {
  readonly passed: boolean;
  /** Places, including those that `findings` leaves out. */
  readonly errors: number;
  readonly warnings: number;
  /** Null unless it was for printing. */
  readonly minWall: number | null;
  readonly solids: readonly SolidReport[];
  /** Errors first. */
  readonly findings: readonly Finding[];
}
