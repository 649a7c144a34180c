/** Points all over a field's surface, found without its mesh, which may lack some of it. */
import { type Box, grown, overlaps, pointBox, sizeOf } from '../geometry/box';
import { perAxis, type Vector } from '../geometry/vector';
import type { Work } from '../work';
import type { FieldGauge, Spot } from './field-gauge';
import { BESIDE } from './judge';
import { lifted } from './observation';
import type { SubjectSolid } from './subject';

/** Cubes are halved until there are this many on the surface, which leaves up to eight times as many. */
const ENOUGH_CUBES = 700;

/** So that no cube's face or centre lies on a round number. */
const OFFSET: Vector = [0.0371, 0.0287, 0.0433];

const HALF_DIAGONAL = Math.sqrt(3) / 2;

function* cubesOnSurface(
  field: FieldGauge,
  { scope, budget }: SubjectSolid,
  bounds: Box,
): Work<{ centres: Vector[]; side: number }> {
  let side = 1.1 * Math.max(...sizeOf(bounds));
  let centres = [perAxis((i) => bounds.min[i] + side * (0.5 - OFFSET[i]))];
  const steepness = field.steepnessAt(bounds.min, scope);
  while (centres.length > 0 && centres.length < ENOUGH_CUBES && side > 3 * budget) {
    side /= 2;
    const reach = HALF_DIAGONAL * side * steepness;
    const kept: Vector[] = [];
    for (const outer of centres) {
      for (let octant = 0; octant < 8; octant++) {
        const centre = perAxis((i) => outer[i] + ((octant >> i) & 1 ? side : -side) / 2);
        if (!overlaps(bounds, grown(pointBox(centre), side / 2))) continue;
        if (Math.abs(field.valueAt(centre, reach, scope)) <= reach) kept.push(centre);
      }
      yield;
    }
    centres = kept;
  }
  return { centres, side };
}

/** Each is confirmed by a change of sign. The places that the bake found too thin are among them. */
export function* spotsOnField(
  field: FieldGauge,
  solid: SubjectSolid,
): Work<{ spots: Spot[]; spacing: number }> {
  const { bounds, scope, budget, thin } = solid;
  if (!bounds) return { spots: [], spacing: budget };
  const { centres, side } = yield* cubesOnSurface(field, solid, bounds);
  const spots = new Map<string, Spot>();
  for (const [i, centre] of [...centres, ...thin].entries()) {
    yield;
    const spot = field.surfacesNear(centre, HALF_DIAGONAL * side, scope).at(0);
    if (!spot) continue;
    // One for each cube and facing, so that both sides of a plate have theirs.
    const key =
      i < centres.length
        ? [
            ...spot.position.map((value, axis) => Math.floor((value - bounds.min[axis]) / side)),
            ...spot.normal.map(Math.round),
          ].join()
        : `${i}`;
    if (spots.has(key)) continue;
    if (field.isSolid(lifted(spot, -BESIDE), scope) && field.isAir(lifted(spot, BESIDE), scope))
      spots.set(key, { position: spot.position, normal: spot.normal });
  }
  return { spots: [...spots.values()], spacing: side };
}
