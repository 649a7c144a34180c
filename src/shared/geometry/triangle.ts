import { add, clamp, cross, dot, normalized, scaled, subtract, type Vector } from './vector';

export type Triangle = readonly [Vector, Vector, Vector];

/** Of unit length, on the side from which it winds counter-clockwise. Zero if it has no area. */
export function faceOf([a, b, c]: Triangle): Vector {
  return normalized(cross(subtract(b, a), subtract(c, a)));
}

/** The point of a triangle that is nearest to the origin. */
export function footOn(triangle: Triangle): Vector {
  const face = faceOf(triangle);
  const sides = triangle.map((from, i) => ({ from, along: subtract(triangle[(i + 1) % 3], from) }));
  if (sides.every(({ from, along }) => dot(cross(from, along), face) > 0))
    return scaled(face, dot(face, triangle[0]));
  return sides
    .map(({ from, along }) =>
      add(from, scaled(along, clamp(-dot(from, along) / (dot(along, along) || 1), 0, 1))),
    )
    .reduce((a, b) => (dot(b, b) < dot(a, a) ? b : a));
}
