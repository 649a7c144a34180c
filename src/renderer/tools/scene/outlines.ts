/** The wire forms that the viewport shows: of selected nodes, and ghosts of those that add no solid. */
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { pathOfNode } from '../../../shared/document/selection';
import { entryAt } from '../../../shared/document/written';
import {
  type Affine,
  affineOf,
  compose,
  IDENTITY,
  mapPoint,
} from '../../../shared/geometry/affine';
import { BLENDS, named } from '../../../shared/field/registry';
import { centredBox } from '../../../shared/geometry/box';
import type { Vector } from '../../../shared/geometry/vector';
import type { Bench, Point, Work } from '../bench';
import type { Lens } from '../lens';
import { gapToMark, type Lines, lines } from '../marks';
import { TOOL_BLENDS, type ToolBlend } from '../settings';
import { circle, distance, meanScale, pointWithin, standingOn } from '../space';
import { enteredCopy, type Thing, thingsAt } from './entered';
import { boxWires, mapWires, type PathPoint, type Wire } from './shape-wires';
import { wiresOf } from './wires';

/** Of more, the ghosts nearest to the view's target are shown, and the first of the selected. */
const MOST_SHOWN = 64;

/** In pixels: how near a click must be to a ghost, and the half side that stands for a plane. */
const GHOST_REACH = 5;
const PLANE_HALF_SIDE = 90;

export interface Ghost {
  readonly path: KeyPath;
  readonly mark: Lines;
}

/** The tools' nearest blend. A node that only shapes the solid is unseen, as an intersection's is. */
function blendOf({ blend = 'union' }: JsonObject): ToolBlend {
  const { name, adds } = named(BLENDS, 'blend', String(blend).toLowerCase());
  return TOOL_BLENDS.find((each) => each === name) ?? (adds ? 'union' : 'intersect');
}

export function frameOfThing({ outer, entry }: Omit<Thing, 'path'>): Affine {
  return compose(outer, affineOf(entry));
}

/** A stroke has no transform, so its origin says nothing of where it is. */
export function pivotOf(thing: Omit<Thing, 'path'>): Vector {
  const points = thing.entry.points as PathPoint[] | undefined;
  const frame = frameOfThing(thing);
  if (!points) return frame.origin;
  const sum = points.reduce<Vector>(([x, y, z], p) => [x + p[0], y + p[1], z + p[2]], [0, 0, 0]);
  return mapPoint(frame, [sum[0] / points.length, sum[1] / points.length, sum[2] / points.length]);
}

/** In the world. */
export function wiresOfThing(thing: Omit<Thing, 'path'>, lens: Lens): Wire[] {
  const [frame, own] = [frameOfThing(thing), wiresOf(thing.entry)];
  if (own.length > 0 || thing.entry.shapes) return mapWires(frame, own);
  const half = (PLANE_HALF_SIDE * lens.pixelAt(frame.origin)) / meanScale(frame);
  return mapWires(frame, boxWires(centredBox([half, 0, half])));
}

/** A circle that lies on a surface. */
export function ringOn(position: Vector, normal: Vector, radius: number): Wire {
  const { x, z } = standingOn(normal);
  return circle(position, x, z, radius);
}

export function selectedNodes(work: Work): Thing[] {
  return thingsAt(work, work.selection.nodes.slice(0, MOST_SHOWN).map(pathOfNode));
}

/** Its path, its frame and its pivot start at the creation. */
interface Cutter extends Thing {
  readonly pivot: Vector;
}

const cutters = new WeakMap<object, Cutter[]>();

function cuttersIn(owner: JsonObject, path: KeyPath, outer: Affine): Cutter[] {
  return (owner.shapes as JsonObject[]).flatMap((entry, i) => {
    const isCutter = blendOf(entry) !== 'union';
    if (entry.hidden || entry.locked || !(isCutter || entry.shapes)) return [];
    const thing = { path: [...path, 'shapes', i], entry, outer };
    if (isCutter) return { ...thing, pivot: pivotOf(thing) };
    return cuttersIn(entry, thing.path, frameOfThing(thing));
  });
}

function nearestOf(all: readonly Cutter[], point: Vector): readonly Cutter[] {
  if (all.length <= MOST_SHOWN) return all;
  const distances = Float64Array.from(all, ({ pivot }) => distance(pivot, point));
  const farthest = distances.toSorted()[MOST_SHOWN - 1];
  return all.filter((_, i) => distances[i] <= farthest).slice(0, MOST_SHOWN);
}

/** Of the entered creation's nodes that carve, intersect or paint, other than the selected. */
export function ghostsOf(bench: Bench, lens: Lens): Ghost[] {
  const work = bench.work();
  const copy = enteredCopy(work);
  if (!copy || !bench.settings().ghosts) return [];
  const creation = entryAt(work.document, ['creations', copy.creation])!;
  if (!cutters.has(creation)) cutters.set(creation, cuttersIn(creation, [], IDENTITY));
  const selected = new Set(selectedNodes(work).map(({ entry }) => entry));
  return nearestOf(cutters.get(creation)!, pointWithin(copy.toWorld, lens.pose.target))
    .filter(({ entry }) => !selected.has(entry))
    .map(({ path, entry, outer }) => {
      const wires = wiresOfThing({ entry, outer: compose(copy.toWorld, outer) }, lens);
      const mark = lines(lens, wires, blendOf(entry), { weight: 'faint' });
      return { path: ['creations', copy.creation, ...path], mark };
    });
}

export function ghostAt(bench: Bench, point: Point): KeyPath | undefined {
  const [nearest] = ghostsOf(bench, bench.lens())
    .map(({ path, mark }) => ({ path, away: gapToMark(mark, point) }))
    .filter(({ away }) => away <= GHOST_REACH)
    .sort((a, b) => a.away - b.away);
  return nearest?.path;
}
