/**
 * The true distance, so that walls, offsets and blends are even all round.
 *
 * For a convex solid it is the greatest `n·p - support(n)` over unit normals n. The best n is along
 * `p / (s + r² - shortest²)`, for the s that puts `r p / (s + r² - shortest²)` on the unit sphere.
 * Newton's method finds s. Its first guess is exact on the surface, and an error in n enters the
 * distance only squared.
 */
import { hypot } from '../../geometry/portable';
import { defineShape } from '../definition';
import { dot, LENGTH, length, RATIO, type Scalar } from '../maths/scalar';
import { size, triple } from '../parameters';
import { aroundCentre } from '../parts/extent';

const NEWTON_STEPS = 7;

/** Keeps a point off the planes of symmetry, where its nearest surface point is not unique. */
const OFF_PLANE = 1e-3;

export const ellipsoid = defineShape({
  name: 'ellipsoid',
  summary: 'A ball with a radius for each axis.',
  parameters: { radii: triple(size) },
  // The radii are shares of the longest.
  fields: { longest: LENGTH, shortest: RATIO, x: RATIO, y: RATIO, z: RATIO },
  // Deep inside a flat ellipsoid the iteration is not quite done.
  lipschitz: 1.05,
  pack({ radii }) {
    const longest = Math.max(...radii);
    const [x, y, z] = radii.map((radius) => radius / longest);
    return [{ fields: { longest, shortest: Math.min(x, y, z), x, y, z } }];
  },
  bounds: ({ radii }, level) => aroundCentre(radii, level),
  support: ({ radii }, direction) => hypot(...radii.map((r, i) => r * direction[i])),
  distance(point, { longest, shortest, x, y, z }) {
    const radii = [x, y, z];
    const folded = point.map((component) => component.abs());
    const p = folded.map((component) =>
      component.held().over(longest).max(shortest.times(OFF_PLANE)),
    );
    const excess = radii.map((r) => r.minus(shortest).times(r.plus(shortest)));
    const pull = radii.map((r, i) => r.times(p[i]));
    const least = pull.map((value, i) => value.minus(excess[i])).reduce((a, b) => a.max(b));

    const improved = (s: Scalar): Scalar => {
      const divisors = excess.map((value) => value.plus(s));
      const u = pull.map((value, i) => value.over(divisors[i]));
      const squared = dot(u, u);
      const slope = dot(
        u,
        u.map((value, i) => value.over(divisors[i])),
      );
      return s.plus(squared.sqrt().minus(1).times(squared).over(slope)).max(least);
    };
    const onSphere = length(...p.map((value, i) => value.over(radii[i])));
    let s = onSphere.times(shortest).times(shortest).max(least);
    for (let step = 0; step < NEWTON_STEPS; step++) s = improved(s);

    const direction = p.map((value, i) => value.over(excess[i].plus(s)));
    const directionLength = length(...direction);
    const normal = direction.map((value) => value.over(directionLength));
    const support = length(...normal.map((value, i) => value.times(radii[i])));
    return dot(normal, folded).minus(support.times(longest));
  },
});
