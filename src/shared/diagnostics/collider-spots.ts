/** Points all over a collider: on its faces, its edge fillets and its corner fillets. */
import { mapDirection } from '../geometry/affine';
import { clamp, normalized, perAxis } from '../geometry/vector';
import { type Collider, surfacePoint } from '../sim/colliders';
import type { Spot } from './field-gauge';

const MOST_ALONG = 128;

/** Across one face: the place on the core, and how far the normal leans, as a tangent. */
function stationsAcross(
  half: number,
  radius: number,
  spacing: number,
): (readonly [core: number, lean: number])[] {
  const flat = clamp(Math.ceil((2 * half) / spacing), 1, MOST_ALONG);
  const turns = Math.ceil((radius * Math.PI) / 4 / spacing) || 1;
  const leans = Array.from({ length: turns }, (_, i) =>
    i + 1 === turns ? 1 : Math.tan((Math.PI / 4) * ((i + 1) / turns)),
  );
  return [
    ...Array.from({ length: flat }, (_, i) => [half * ((2 * i + 1) / flat - 1), 0] as const),
    ...[1, -1].flatMap((side) => leans.map((lean) => [side * half, side * lean] as const)),
  ];
}

/** About `count` of them, but no closer than `finest`. */
export function spotsOnCollider(
  collider: Collider,
  count: number,
  finest: number,
): { spots: Spot[]; spacing: number } {
  const { half, radius, frame } = collider;
  const [a, b, c] = half.map((each) => 2 * (each + radius));
  const spacing = Math.max(
    finest,
    Math.sqrt((2 * (a * b + b * c + c * a)) / count),
    Math.max(a, b, c) / MOST_ALONG,
  );
  const stations = half.map((each) => stationsAcross(each, radius, spacing));
  const spots: Spot[] = [];
  for (let axis = 0; axis < 3; axis++) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (const side of [1, -1]) {
      for (const across of stations[u]) {
        for (const along of stations[v]) {
          const parts = (i: number): readonly number[] =>
            i === axis ? [side * half[i], side] : i === u ? across : along;
          const lean = perAxis((i) => parts(i)[1]);
          // Where two faces meet, the first has the point.
          if (lean.findIndex((each) => Math.abs(each) === 1) !== axis) continue;
          const away = normalized(lean);
          const core = perAxis((i) => parts(i)[0]);
          spots.push({
            position: surfacePoint(collider, core, away),
            normal: mapDirection(frame, away),
          });
        }
      }
    }
  }
  return { spots, spacing };
}
