/** Chooses the placements to examine, and pairs each creation with the meshes of that very version. */
import { areSame } from '../../shared/causes';
import type { Selection } from '../../shared/diagnostics/diagnostician';
import type { BakedCreation } from '../../shared/diagnostics/subject';
import { isUnbaked } from '../../shared/document/bake-groups';
import type { Placed } from '../../shared/document/placements';
import type { Creation } from '../../shared/document/schema';
import { enclosingAll, mapBox, pointBox } from '../../shared/geometry/box';
import { clamp, magnitude, perAxis, type Vector } from '../../shared/geometry/vector';
import { LIMITS } from '../../shared/limits';
import type { EvidenceRequest } from '../../shared/protocol/diagnostics';
import type { Work } from '../../shared/work';
import { type Bakes, type Part, partsOf } from '../bake/parts';
import type { OpenWorld } from '../open-world';

/** Of each solid's thin places, so many get a witness. */
const MOST_THIN = 256;

const known = new WeakMap<Creation, { causes: readonly unknown[]; baked: BakedCreation }>();

/** Differs once a bake has been replaced, or has ended. */
export function causesOfBakes(parts: readonly Part[]): unknown[] {
  return parts.flatMap(({ bake }) => [bake.id, bake.state]);
}

function bakedOf(creation: Creation, parts: readonly Part[]): BakedCreation {
  const causes = causesOfBakes(parts);
  const earlier = known.get(creation);
  if (earlier && areSame(causes, earlier.causes)) return earlier.baked;
  const solids = parts.map(({ group, slot, solid, bake }) => {
    const isDone = bake.state === 'baked';
    const thin = isDone ? bake.table.entries.flatMap(({ findings }) => findings?.thin ?? []) : [];
    const stride = Math.ceil(thin.length / MOST_THIN);
    return {
      group,
      slot,
      cell: bake.cell,
      isUnbaked: isUnbaked(solid),
      chunks: isDone ? bake.chunks : undefined,
      thin: thin.filter((_, i) => i % stride === 0).map(({ position }) => position),
    };
  });
  const baked = { creation, solids, isBaking: parts.some(({ bake }) => bake.state === 'baking') };
  known.set(creation, { causes, baked });
  return baked;
}

function* nearestTo(point: Vector, placed: readonly Placed[], bakes: Bakes): Work<Placed[]> {
  const boxes = new Map(
    [...bakes.creations].map(([name, parts]) => [
      name,
      enclosingAll(parts.flatMap(({ bake }) => bake.bounds ?? [])),
    ]),
  );
  const gaps = new Float64Array(placed.length);
  for (const [i, { entry, toWorld }] of placed.entries()) {
    const own = boxes.get(entry.creation);
    const { min, max } = own ? mapBox(toWorld, own) : pointBox(toWorld.origin);
    gaps[i] = magnitude(perAxis((axis) => point[axis] - clamp(point[axis], min[axis], max[axis])));
    if (i % 1024 === 0) yield;
  }
  const farthest = gaps.toSorted()[LIMITS.examined - 1];
  return [...placed.keys()]
    .filter((i) => gaps[i] <= farthest)
    .sort((a, b) => gaps[a] - gaps[b])
    .slice(0, LIMITS.examined)
    .map((i) => placed[i]);
}

/** @param movers The ids of the placements that can move. */
export function* selectionOf(
  { document, placed: all }: OpenWorld,
  bakes: Bakes,
  movers: ReadonlySet<number>,
  { around, isolated, hiddenGroups }: EvidenceRequest,
): Work<Selection> {
  const [only, hidden] = [new Set(isolated), new Set(hiddenGroups)];
  const shown = all.filter(
    ({ id, entry }) => (only.size === 0 || only.has(id)) && !hidden.has(entry.creation),
  );
  const placed = shown.length > LIMITS.examined ? yield* nearestTo(around, shown, bakes) : shown;
  const names = new Set(placed.map(({ entry }) => entry.creation));
  const baked = new Map(
    [...names].map((name) => [name, bakedOf(document.creations[name], partsOf(bakes, name))]),
  );
  return { document, placed, baked, movers, leftOut: shown.length - placed.length };
}
