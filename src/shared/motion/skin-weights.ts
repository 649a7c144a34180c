/**
 * Which members of a skin carry each of its points. A point goes with the member whose surface is
 * nearest, and is shared with those that are less than the skin's width farther. The answer depends on
 * the point alone, so pieces and levels that share a vertex bend without a crack.
 */
import type { Skin } from '../document/bake-groups';
import { programOf } from '../document/compile';
import type { Creation } from '../document/schema';
import { boundsOf } from '../field/analysis';
import { flatten } from '../field/flatten';
import { Pruner } from '../field/pruner';
import { SimdEvaluator } from '../field/simd-evaluator';
import type { Tape } from '../field/tape';
import { type Box, centredBox, centreOf, enclosingAll, sizeOf } from '../geometry/box';
import { magnitude, perAxis } from '../geometry/vector';

/** The members that one point can have. */
export const INFLUENCES = 4;

/** Points that are weighed together. A mesh's neighbours in a list are near each other. */
const BATCH = 512;

/** In cells: how far from the origin a member with no end is followed. */
const ENDLESS_REACH = 4096;

export interface SkinWeights {
  /** `INFLUENCES` for each point: places in the skin's `members`, the heaviest first. */
  readonly members: Uint8Array;
  /** Parallel to those. Each point's add up to 1, and an idle one has member 0. */
  readonly weights: Float32Array;
}

interface MemberField {
  readonly tape: Tape;
  readonly box: Box;
}

let evaluator: SimdEvaluator | undefined;
const fields = new WeakMap<Creation, MemberField | undefined>();

function compiled(solid: Creation): MemberField | undefined {
  evaluator ??= new SimdEvaluator();
  const program = programOf(solid);
  const bounds = boundsOf(program.root);
  if (bounds.state === 'empty') return undefined;
  const box =
    bounds.state === 'bounded' ? bounds.box : centredBox(perAxis(() => ENDLESS_REACH * solid.cell));
  const tape = flatten(program);
  if (!tape.some(({ kind }) => kind === 'pending')) return { tape, box };
  const radius = magnitude(sizeOf(box));
  const regions = { centres: [centreOf(box)], radius, complete: true };
  return { tape: new Pruner(evaluator, radius, program.tie).prune(tape, regions)[0]!, box };
}

function fieldOf(solid: Creation): MemberField | undefined {
  if (!fields.has(solid)) fields.set(solid, compiled(solid));
  return fields.get(solid);
}

/** The diagonal of the box around its members. */
export function sizeOfSkin({ members }: Skin): number {
  const box = enclosingAll(members.flatMap(({ solid }) => fieldOf(solid)?.box ?? []));
  return box ? magnitude(sizeOf(box)) : Infinity;
}

function boxAround(points: Float32Array): Box {
  const [min, max] = [Infinity, -Infinity].map((far): [number, number, number] => [far, far, far]);
  points.forEach((value, i) => {
    min[i % 3] = Math.min(min[i % 3], value);
    max[i % 3] = Math.max(max[i % 3], value);
  });
  return { min, max };
}

function gapBetween(a: Box, b: Box): number {
  return magnitude(perAxis((i) => Math.max(a.min[i] - b.max[i], b.min[i] - a.max[i], 0)));
}

/** For each point of a batch: the members that are nearest so far, and one more, in order. */
class Nearest {
  static readonly KEPT = INFLUENCES + 1;
  readonly distances = new Float64Array(Nearest.KEPT * BATCH).fill(Infinity);
  readonly members = new Uint8Array(Nearest.KEPT * BATCH);

  offer(point: number, member: number, distance: number): void {
    const { distances, members } = this;
    const [first, end] = [Nearest.KEPT * point, Nearest.KEPT * (point + 1)];
    const comesAfter = (at: number): boolean =>
      distances[at] > distance || (distances[at] === distance && members[at] > member);
    let at = end;
    for (; at > first && comesAfter(at - 1); at--) {
      if (at === end) continue;
      distances[at] = distances[at - 1];
      members[at] = members[at - 1];
    }
    if (at === end) return;
    distances[at] = distance;
    members[at] = member;
  }
}

function nearestTo(points: Float32Array, { members, width }: Skin): Nearest {
  const [around, count, nearest] = [boxAround(points), points.length / 3, new Nearest()];
  const candidates = members
    .flatMap(({ solid }, member) => {
      const field = fieldOf(solid);
      return field ? { ...field, member, gap: gapBetween(field.box, around) } : [];
    })
    .sort((a, b) => a.gap - b.gap);
  const { x, y, z, distance } = evaluator!;
  let farthest = Infinity;
  for (const { tape, box, member, gap } of candidates) {
    if (gap > 0 && gap > farthest + width) break;
    evaluator!.load(tape);
    for (let i = 0; i < count; i++) {
      x[i] = points[3 * i];
      y[i] = points[3 * i + 1];
      z[i] = points[3 * i + 2];
    }
    evaluator!.run('distance', count);
    farthest = -Infinity;
    for (let i = 0; i < count; i++) {
      let square = 0;
      for (let axis = 0; axis < 3; axis++) {
        const value = points[3 * i + axis];
        const beyond = Math.max(box.min[axis] - value, value - box.max[axis], 0);
        square += beyond * beyond;
      }
      // A field may understate. With its box as the least, leaving out far members changes no weight.
      nearest.offer(i, member, square > 0 ? Math.max(distance[i], Math.sqrt(square)) : distance[i]);
      farthest = Math.max(farthest, nearest.distances[Nearest.KEPT * i]);
    }
  }
  return nearest;
}

/** @param positions Three for each point, in the creation's frame at rest. Its files must be digested. */
export function skinWeights(skin: Skin, positions: Float32Array): SkinWeights {
  evaluator ??= new SimdEvaluator();
  const count = positions.length / 3;
  const members = new Uint8Array(INFLUENCES * count);
  const weights = new Float32Array(INFLUENCES * count);
  const pulls = new Float64Array(Nearest.KEPT);
  for (let first = 0; first < count; first += BATCH) {
    const points = positions.subarray(3 * first, 3 * (first + BATCH));
    const nearest = nearestTo(points, skin);
    for (let i = 0; 3 * i < points.length; i++) {
      const [from, to] = [Nearest.KEPT * i, INFLUENCES * (first + i)];
      for (let k = 0; k < Nearest.KEPT; k++) {
        const share = 1 - (nearest.distances[from + k] - nearest.distances[from]) / skin.width;
        pulls[k] = share > 0 ? share * share : 0;
      }
      // Less the first that is left out, so that no weight jumps where two change places.
      let sum = 0;
      for (let k = 0; k < INFLUENCES; k++) sum += pulls[k] -= pulls[INFLUENCES];
      for (let k = 0; k < INFLUENCES; k++) {
        weights[to + k] = sum > 0 ? pulls[k] / sum : Number(k === 0);
        members[to + k] = weights[to + k] > 0 ? nearest.members[from + k] : 0;
      }
    }
  }
  return { members, weights };
}
