import { z } from 'zod';

import { isUnbaked } from '../../shared/document/bake-groups';
import { directionWithin } from '../../shared/document/frames';
import { triple } from '../../shared/field/parameters';
import type { Affine } from '../../shared/geometry/affine';
import { magnitude, subtract } from '../../shared/geometry/vector';
import {
  type PlaneLattice,
  type Slice,
  SLICE_BANDS,
  type SliceFacts,
  type SliceRequest,
} from '../../shared/protocol/slice';
import { Refusal } from '../../shared/refusal';
import { pointOf } from '../../shared/slice/plane-samples';
import type { Bake } from '../bake/bake';
import { newCancelFlag } from '../bake/jobs';
import { partsOf } from '../bake/parts';
import { BakePool } from '../bake/pool';
import type { Host } from '../host';
import { type Layout, layoutOf, type Placing, type Solid } from './layout';

const vector = triple(z.number());
const requestSchema = z.object({
  section: z.object({
    point: vector,
    normal: vector.refine((normal) => Math.abs(magnitude(normal) - 1) < 1e-6),
  }),
  focus: vector,
  reach: z.number().positive(),
  isolated: z.array(z.number()),
  hiddenGroups: z.array(z.string()),
});

interface ShownSolid extends Solid {
  /** Its part's. */
  readonly key: string;
  readonly bake: Bake;
}

/** A thread of its own, so that a slice neither waits for a long bake nor delays an edit. */
const pool = new BakePool(1);

/** By part: the number under which that thread holds its last version. */
const lines = new Map<string, number>();

function* shownSolids({ world, bakery }: Host, request: SliceRequest): Generator<ShownSolid> {
  const only = new Set(request.isolated);
  for (const { id, entry, toWorld } of world.placed) {
    if ((only.size > 0 && !only.has(id)) || request.hiddenGroups.includes(entry.creation)) continue;
    for (const { key } of partsOf(bakery.bakes, entry.creation)) {
      const bake = bakery.shown(key);
      if (bake?.bounds && !isUnbaked(bake.creation))
        yield { key, bake, toWorld, bounds: bake.bounds, cell: bake.cell };
    }
  }
}

/** What a placement multiplies a distance by. */
function leastScale({ x, y, z }: Affine): number {
  return Math.min(...[x, y, z].map(magnitude));
}

function latticeWithin(whole: PlaneLattice, placing: Placing<ShownSolid>): PlaneLattice {
  const { solid, column, row, columns, rows } = placing;
  const first = subtract(pointOf(whole, column, row), solid.toWorld.origin);
  const [origin, across, up] = [first, whole.across, whole.up].map((direction) =>
    directionWithin(solid.toWorld, direction),
  );
  return { origin, across, up, columns, rows };
}

/** Where solids overlap, the least distance shows. */
function unite(
  into: Slice['samples'],
  width: number,
  placing: Placing<Solid>,
  own: Float32Array,
): void {
  const scale = leastScale(placing.solid.toWorld);
  for (let row = 0, from = 0; row < placing.rows; row++) {
    let to = 2 * ((placing.row + row) * width + placing.column);
    for (let column = 0; column < placing.columns; column++, from += 2, to += 2) {
      if (!(scale * own[from] < into[to])) continue;
      into[to] = scale * own[from];
      into[to + 1] = own[from + 1];
    }
  }
}

async function samplesOf({ lattice, band, placings }: Layout<ShownSolid>): Promise<Float32Array> {
  // One band more than is shown, so that the last is not blurred by what lies beyond.
  const depth = (SLICE_BANDS + 1) * band;
  const samples = new Float32Array(2 * lattice.columns * lattice.rows).fill(depth);
  const byPart = new Map<string, Placing<ShownSolid>[]>();
  for (const placing of placings)
    if (!byPart.get(placing.solid.key)?.push(placing)) byPart.set(placing.solid.key, [placing]);
  for (const [key, copies] of byPart) {
    if (!lines.has(key)) lines.set(key, lines.size);
    const request = {
      lattices: copies.map((copy) => latticeWithin(lattice, copy)),
      depth: depth / Math.min(...copies.map(({ solid }) => leastScale(solid.toWorld))),
    };
    const subject = { line: lines.get(key)!, creation: copies[0].solid.bake.creation };
    const answers = await pool.run('slice', request, newCancelFlag(), subject);
    copies.forEach((copy, i) => unite(samples, lattice.columns, copy, answers[i]));
  }
  for (let at = 0; at < samples.length; at += 2)
    if (Math.abs(samples[at]) >= Math.fround(depth))
      [samples[at], samples[at + 1]] = [Math.sign(samples[at]) * depth, 1];
  return samples;
}

function gradientLengthsOf(samples: Float32Array, band: number): SliceFacts['gradientLengths'] {
  let [least, greatest] = [Infinity, 0];
  for (let at = 0; at < samples.length; at += 2) {
    if (Math.abs(samples[at]) > SLICE_BANDS * band) continue;
    least = Math.min(least, samples[at + 1]);
    greatest = Math.max(greatest, samples[at + 1]);
  }
  return least <= greatest ? [least, greatest] : null;
}

/** The fields of the meshes that a view shows. Null if the plane cuts none of them. */
export async function sliceOf(host: Host, asked: SliceRequest): Promise<Slice | null> {
  const { data: request, error } = requestSchema.safeParse(asked);
  if (error) throw new Refusal(`this is no slice: ${z.prettifyError(error)}`);
  const layout = layoutOf(shownSolids(host, request), request);
  if (!layout) return null;
  const samples = await samplesOf(layout);
  const { lattice, step, band, placings, leftOut } = layout;
  const gradientLengths = gradientLengthsOf(samples, band);
  return {
    lattice,
    samples,
    facts: { step, band, solids: placings.length, leftOut, gradientLengths },
  };
}
