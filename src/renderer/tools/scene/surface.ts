/** What lies under the pointer: a placement's surface, or else the ground. */
import { meetPlane, type Ray } from '../../../shared/geometry/ray';
import { dot, ORIGIN, scaled, UP, type Vector } from '../../../shared/geometry/vector';
import type { CastScope, FieldHit } from '../../../shared/protocol/queries';
import type { Bench, Point } from '../bench';
import type { Lens } from '../lens';
import { distance, nearestAxis } from '../space';

export interface Surface {
  readonly position: Vector;
  readonly normal: Vector;
  /** Null on the ground. */
  readonly hit: FieldHit | null;
}

/** In distances to the target. Towards the horizon, a pixel covers too much ground to aim at. */
const FARTHEST_GROUND = 30;

/** Meets only what the view shows. */
export function castRays(
  bench: Bench,
  rays: readonly Ray[],
  scope: CastScope = {},
): Promise<(FieldHit | null)[]> {
  const { isolated, hiddenGroups, section } = bench.sight();
  return bench.cast(rays, { isolated, hiddenGroups, section, ...scope });
}

export async function hitAt(
  bench: Bench,
  point: Point,
  scope?: CastScope,
): Promise<FieldHit | null> {
  return (await castRays(bench, [bench.lens().ray(point)], scope))[0];
}

/** A view along the ground has the upright plane through the origin in its place, as the grid does. */
export function groundAt(lens: Lens, point: Point): Surface | undefined {
  const { ortho, target } = lens.pose;
  const normal = ortho && Math.abs(lens.forward[1]) < 1e-3 ? facing(lens) : UP;
  const position = meetPlane(lens.ray(point), ORIGIN, normal);
  const reach = FARTHEST_GROUND * Math.max(lens.distance, Math.abs(dot(target, normal)));
  return position && distance(position, target) < reach
    ? { position, normal, hit: null }
    : undefined;
}

/** The world's axis that points most towards the viewer. */
export function facing(lens: Lens): Vector {
  return nearestAxis(scaled(lens.forward, -1));
}

export function surfaceOf(hit: FieldHit): Surface {
  return { position: hit.position, normal: hit.normal, hit };
}

export async function surfaceAt(
  bench: Bench,
  point: Point,
  scope?: CastScope,
): Promise<Surface | undefined> {
  const hit = await hitAt(bench, point, scope);
  return hit ? surfaceOf(hit) : groundAt(bench.lens(), point);
}
