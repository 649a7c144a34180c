/** The meshes that stop things in an engine. */
import { isUnbaked } from '../../../shared/document/bake-groups';
import { type Affine, determinant, inverse, mapPoint } from '../../../shared/geometry/affine';
import { perAxis, type Vector } from '../../../shared/geometry/vector';
import { simplify } from '../../../shared/mesh/finish/simplify';
import { join, trianglesByPoint } from '../../../shared/mesh/join';
import { joinUnbaked } from '../../../shared/mesh/unbaked/join';
import { type Collider, surfacePoint } from '../../../shared/sim/colliders';
import type { Part } from '../../bake/parts';
import type { Hull } from '../format';
import { inTurns } from '../turns';

/** The steps of a quarter circle. A chord then lies within 2% of the radius of its arc. */
const STEPS = 4;

/** Within half a cell of the bake, whatever its paint. */
export async function hullOfPart({ solid: source, bake }: Part): Promise<Hull> {
  let solid = (isUnbaked(source) ? joinUnbaked : join)(bake.chunks);
  if (!isUnbaked(source)) {
    const plain = { ...solid, materials: new Uint16Array(solid.materials.length) };
    const subject = { solid: plain, cell: bake.cell, copies: 1, scale: 1 };
    [{ solid }] = await inTurns(simplify([subject], { error: bake.cell / 2 }));
  }
  return { points: solid.points.slice(), indices: trianglesByPoint(solid).slice() };
}

/** From its lowest ring to its highest. Each has the four corners of the core in turn. */
function ringsOf(collider: Collider): Vector[][] {
  const quarter = Array.from({ length: STEPS + 1 }, (_, i) => (i * Math.PI) / 2 / STEPS);
  return [-1, 1].flatMap((side) =>
    quarter.map((step) => {
      const pitch = side < 0 ? step - Math.PI / 2 : step;
      return [0, 1, 2, 3].flatMap((corner) => {
        const signs = [corner < 2 ? 1 : -1, side, corner % 3 === 0 ? 1 : -1];
        const core = perAxis((i) => signs[i] * collider.half[i]);
        return quarter.map((turn) => {
          const [yaw, level] = [turn + (corner * Math.PI) / 2, Math.cos(pitch)];
          const away = [level * Math.sin(yaw), Math.sin(pitch), level * Math.cos(yaw)] as const;
          return surfacePoint(collider, core, away);
        });
      });
    }),
  );
}

/**
 * Closed and convex, with its points on the collider.
 * @param toWorld Of the frame that it is wanted in.
 */
export function hullOfCollider(collider: Collider, toWorld: Affine): Hull {
  const within = inverse(toWorld);
  const [numbers, points, indices] = [new Map<string, number>(), [] as number[], [] as number[]];
  const numberOf = (point: Vector): number => {
    const own = mapPoint(within, point).map((part) => Number(part.toFixed(7)) || 0);
    if (!numbers.has(String(own))) numbers.set(String(own), points.push(...own) / 3 - 1);
    return numbers.get(String(own))!;
  };
  const face = (...corners: number[]): void => {
    const [first, ...rest] = new Set(determinant(toWorld) < 0 ? corners.toReversed() : corners);
    for (let i = 1; i < rest.length; i++) indices.push(first, rest[i - 1], rest[i]);
  };
  const rings = ringsOf(collider).map((ring) => ring.map(numberOf));
  face(...rings[0].toReversed());
  rings.slice(1).forEach((upper, row) => {
    const lower = rings[row];
    upper.forEach((_, i) => {
      const next = (i + 1) % upper.length;
      face(lower[i], lower[next], upper[next], upper[i]);
    });
  });
  face(...rings.at(-1)!);
  return { points: new Float32Array(points), indices: new Uint32Array(indices) };
}
