/** The ops that line things up by their outermost points. */
import type { KeyPath } from '../../shared/document/fault';
import { directionWithin, frameOf, neat } from '../../shared/document/frames';
import { valueAt } from '../../shared/document/json';
import type { NodeEntry } from '../../shared/document/node-schema';
import { isPlacementPath } from '../../shared/document/paths';
import type { Creation, Placement, World } from '../../shared/document/schema';
import { parentPathOf, withoutDescendants } from '../../shared/document/written';
import type { Affine, Transform } from '../../shared/geometry/affine';
import { mapBox } from '../../shared/geometry/box';
import { ORIGIN, perAxis } from '../../shared/geometry/vector';
import type { Op } from '../../shared/protocol/edits';
import { type QueriedSolid, solidsOf } from '../query/solids';
import type { Targets } from './targets';

export const SIDES = ['min', 'centre', 'max'] as const;

/** A thing's reach along one axis: of the world for a placement, and of its creation for a node. */
interface Span {
  readonly path: KeyPath;
  readonly min: number;
  readonly max: number;
}

function reachOfSolid(
  { field, bounds: box }: QueriedSolid,
  frame: Affine,
  axis: number,
): Omit<Span, 'path'> {
  const towards = (sign: number): number =>
    sign *
    field.supportUnder(
      frame,
      perAxis((i) => (i === axis ? sign : 0)),
    );
  // The box is the tighter of the two where planes close a solid between them.
  const { min, max } = mapBox(frame, box);
  return { min: Math.max(min[axis], towards(-1)), max: Math.min(max[axis], towards(1)) };
}

/** What has no end, or no solid, counts as the point where it stands. */
function reachOf(creation: Creation, frame: Affine, axis: number): Omit<Span, 'path'> {
  const reaches = solidsOf(creation).map((solid) => reachOfSolid(solid, frame, axis));
  if (reaches.length === 0) return { min: frame.origin[axis], max: frame.origin[axis] };
  return {
    min: Math.min(...reaches.map(({ min }) => min)),
    max: Math.max(...reaches.map(({ max }) => max)),
  };
}

function solidOf(targets: Targets, document: World, path: KeyPath): Creation {
  if (isPlacementPath(path)) return document.creations[(targets.at(path) as Placement).creation];
  const untransformed = { position: undefined, rotation: undefined, scale: undefined };
  const node = { ...(valueAt(document, path) as NodeEntry), ...untransformed };
  return { cell: 1, shapes: [{ ...node, blend: 'union', hidden: false }] };
}

function spansOf(
  targets: Targets,
  document: World,
  chosen: readonly KeyPath[],
  axis: number,
  least: number,
): Span[] {
  const paths = withoutDescendants(targets.written, targets.unlocked(chosen));
  if (paths.length < least) targets.refuse(`this takes at least ${least} things`);
  const spaces = new Set(paths.map((path) => (isPlacementPath(path) ? null : path[1])));
  if (spaces.size > 1) targets.refuse('choose either placements, or nodes of one creation');
  return paths.map((path) => ({
    path,
    ...reachOf(solidOf(targets, document, path), frameOf(targets.written, path), axis),
  }));
}

function shifting(targets: Targets, path: KeyPath, axis: number, metres: number): Op[] {
  if (neat(metres) === 0) return [];
  const { written } = targets;
  const outer = perAxis((i) => (i === axis ? metres : 0));
  const step = directionWithin(frameOf(written, parentPathOf(written, path)), outer);
  const { position = ORIGIN } = targets.at(path) as Transform;
  const value = perAxis((i) => (step[i] === 0 ? position[i] : neat(position[i] + step[i])));
  return [{ op: 'set', path: [...path, 'position'], value }];
}

function sideOf({ min, max }: Omit<Span, 'path'>, side: (typeof SIDES)[number]): number {
  return { min, max, centre: (min + max) / 2 }[side];
}

/** To that side of the box around them all. */
export function aligning(
  targets: Targets,
  document: World,
  paths: readonly KeyPath[],
  axis: number,
  side: (typeof SIDES)[number],
): Op[] {
  const spans = spansOf(targets, document, paths, axis, 2);
  const min = spans.reduce((least, span) => Math.min(least, span.min), Infinity);
  const max = spans.reduce((most, span) => Math.max(most, span.max), -Infinity);
  const line = sideOf({ min, max }, side);
  return spans.flatMap((span) => shifting(targets, span.path, axis, line - sideOf(span, side)));
}

/** With equal gaps between them. The first and the last stay where they are. */
export function distributing(
  targets: Targets,
  document: World,
  paths: readonly KeyPath[],
  axis: number,
): Op[] {
  const spans = spansOf(targets, document, paths, axis, 3).sort(
    (a, b) => sideOf(a, 'centre') - sideOf(b, 'centre'),
  );
  const filled = spans.reduce((sum, { min, max }) => sum + max - min, 0);
  const gap = (spans.at(-1)!.max - spans[0].min - filled) / (spans.length - 1);
  let next = spans[0].min;
  return spans.flatMap(({ path, min, max }) => {
    const ops = shifting(targets, path, axis, next - min);
    next += max - min + gap;
    return ops;
  });
}
