/** A placement at rest, as its field, its mesh and its colliders each have it. */
import type { Placed } from '../document/placements';
import type { Creation } from '../document/schema';
import { type Affine, mapPoint } from '../geometry/affine';
import { type Box, enclosingAll, pointBox } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import type { Chunk } from '../mesh/chunk';
import { halfDiagonalOf, type MeshHit, PlacedSolid } from '../mesh/trace/placed-solid';
import { SolidTree } from '../mesh/trace/solid-tree';
import type { Scope } from '../query/answers';
import { boundsOf } from '../sim/colliders';
import type { Work } from '../work';
import { type Collision, collisionOf } from './collision';
import { ARITHMETIC, type FieldGauge } from './field-gauge';

export interface BakedSolid {
  readonly group: string | undefined;
  readonly slot: string | undefined;
  /** That of the lattice which it was baked on. */
  readonly cell: number;
  readonly isUnbaked: boolean;
  /** Missing unless its bake has ended well. */
  readonly chunks: readonly Chunk[] | undefined;
  /** Where the bake met something too thin for its cell. */
  readonly thin: readonly Vector[];
}

/** One version of a creation, with the meshes of that same version. It keeps its identity while they do. */
export interface BakedCreation {
  readonly creation: Creation;
  readonly solids: readonly BakedSolid[];
  /** Until its bakes end it has no witnesses, but it buries its neighbours' as ever. */
  readonly isBaking: boolean;
}

export interface SubjectSolid extends Omit<BakedSolid, 'chunks'> {
  readonly scope: Scope;
  /** Of its field. */
  readonly bounds: Box | undefined;
  readonly mesh: PlacedSolid | undefined;
  readonly budget: number;
}

export interface Subject extends Collision {
  readonly placed: Placed;
  readonly baked: BakedCreation;
  /** What can move hides nothing for good. */
  readonly isMover: boolean;
  readonly scope: Scope;
  readonly solids: readonly SubjectSolid[];
  /** The largest of its solids'. */
  readonly budget: number;
  /** Of its field and its colliders. */
  readonly bounds: Box;
}

function budgetFor(cell: number, frame: Affine): number {
  return halfDiagonalOf(cell, frame) + ARITHMETIC;
}

/** The hit triangle's own. */
export function budgetOf({ solid: { placing } }: MeshHit): number {
  return budgetFor(placing.cell, placing.frame);
}

export function solidNamed({ solids }: Subject, group: string | undefined): SubjectSolid {
  return solids.find((solid) => solid.group === group) ?? solids[0];
}

export function nearestTriangle(
  solids: readonly SubjectSolid[],
  point: Vector,
  reach = Infinity,
): MeshHit | undefined {
  let nearest: MeshHit | undefined;
  for (const { mesh } of solids)
    nearest = mesh?.nearest(point, nearest?.distance ?? reach) ?? nearest;
  return nearest;
}

export function* subjectOf(
  placed: Placed,
  baked: BakedCreation,
  isMover: boolean,
  field: FieldGauge,
): Work<Subject> {
  const { id, toWorld: frame } = placed;
  const solids: SubjectSolid[] = [];
  for (const { chunks, thin, ...solid } of baked.solids) {
    const { group, cell } = solid;
    const tree = chunks && (yield* SolidTree.of(chunks));
    solids.push({
      ...solid,
      thin: thin.map((point) => mapPoint(frame, point)),
      scope: (name) => name.placement === id && name.solid === group,
      bounds: field.boundsOf({ placement: id, solid: group }),
      mesh: tree && new PlacedSolid(tree, { placement: id, group, cell, frame }),
      budget: budgetFor(cell, frame),
    });
  }
  const { colliders, fieldCollides } = collisionOf(placed, baked.creation);
  const boxes = [
    ...solids.flatMap(({ bounds }) => bounds ?? []),
    ...colliders.map(({ shape }) => boundsOf(shape)),
  ];
  return {
    placed,
    baked,
    isMover,
    scope: (name) => name.placement === id,
    solids,
    colliders,
    fieldCollides,
    budget: Math.max(...solids.map(({ budget }) => budget)),
    bounds: enclosingAll(boxes) ?? pointBox(frame.origin),
  };
}
