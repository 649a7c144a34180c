import { anglesOf } from '../../../shared/document/frames';
import { newIds } from '../../../shared/document/transaction';
import { placementsIn } from '../../../shared/document/written';
import { type Affine, IDENTITY } from '../../../shared/geometry/affine';
import { perAxis, type Vector } from '../../../shared/geometry/vector';
import { quoted } from '../../../shared/wording';
import type { Bench, Pointer } from '../bench';
import { surfaceAt } from '../scene/surface';
import { type Spot, spotOn } from '../sculpt/site';
import { standingOn, unlessZero } from '../space';

export function rotationOf(turn: Affine): Vector | undefined {
  const angles = anglesOf(turn);
  return unlessZero(perAxis((i) => Number(angles[i].toFixed(1))));
}

/** Over the sky, at the depth of the view's target. */
export async function landingAt(bench: Bench, pointer: Pointer): Promise<Spot> {
  const lens = bench.lens();
  const inAir = { position: lens.beside(lens.pose.target, pointer), normal: IDENTITY.y };
  return spotOn(bench, IDENTITY, (await surfaceAt(bench, pointer)) ?? inAir, pointer);
}

/** Places a linked copy with its origin on the surface. It stands upright, or with Shift leans with it. */
export async function dropCreation(
  bench: Bench,
  creation: string,
  pointer: Pointer,
): Promise<void> {
  const spot = await landingAt(bench, pointer);
  const placements = placementsIn(bench.work().document);
  const id = newIds(placements)();
  const rotation = pointer.shift ? rotationOf(standingOn(spot.normal)) : undefined;
  const value = { id, creation, position: unlessZero(spot.position), rotation };
  const path = ['placements', placements.length];
  if (!(await bench.edits.edit(`Place ${quoted(creation)}`, [{ op: 'insert', path, value }])))
    return;
  bench.enter(undefined);
  await bench.edits.select({ placements: [id], nodes: [] });
}
