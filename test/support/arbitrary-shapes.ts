/** Random parameters for each shape. */
import fc from 'fast-check';

import { between, pointWithin, three } from './arbitrary-numbers';

const size = between(0.15, 0.7);

/** Corners around a centre, so the polygon is simple, and often concave. */
const profile = (centre) =>
  fc.array(between(0.15, 0.5), { minLength: 3, maxLength: 8 }).map((radii) =>
    radii.map((radius, i) => {
      const angle = (2 * Math.PI * i) / radii.length;
      return [centre + radius * Math.cos(angle), radius * Math.sin(angle)];
    }),
  );

const bead = fc.tuple(pointWithin(0.6), between(0.05, 0.3)).map((parts) => parts.flat());

export const SHAPE_PARAMETERS = {
  sphere: { radius: size },
  box: { size: three(size), round: fc.constantFrom(0, 0.05) },
  cylinder: { radius: size, height: size, round: fc.constantFrom(0, 0.05) },
  cone: { radius: size, topRadius: fc.constantFrom(0, 0.2), height: size },
  capsule: { radius: between(0.1, 0.3), length: size },
  torus: { radius: size, tube: between(0.08, 0.25) },
  ellipsoid: { radii: three(between(0.07, 0.7)) },
  plane: {},
  extrude: { profile: profile(0), depth: size },
  revolve: { profile: profile(0.5) },
  path: { points: fc.array(bead, { minLength: 1, maxLength: 6 }), curve: fc.boolean() },
};
