/** Random parameters for each shape. */
import fc from 'fast-check';

import { FILE_SHAPE_PARAMETERS } from './arbitrary-files';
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

/** Some of its corners are rounded, and in a curve some stay sharp. */
const knots = (centre) =>
  fc
    .tuple(profile(centre), fc.array(fc.constantFrom([], [], [0], [0.05]), { maxLength: 4 }))
    .map(([corners, radii]) => corners.map((corner, i) => [...corner, ...(radii[i] ?? [])]));

/** It may cross the outline, but never takes all of it. */
const hole = (centre) =>
  fc
    .tuple(profile(0), between(-0.2, 0.2))
    .map(([corners, shift]) => corners.map(([x, y]) => [centre + shift + x / 4, y / 4]));

const drawn = (centre) => ({
  profile: knots(centre),
  holes: fc.array(hole(centre), { maxLength: 1 }),
  curve: fc.constantFrom(false, false, true),
});

const round = fc.constantFrom(0, 0.05);
const whole = (min, max) => fc.integer({ min, max });

const bead = fc.tuple(pointWithin(0.6), between(0.05, 0.3)).map((parts) => parts.flat());

export const SHAPE_PARAMETERS = {
  ...FILE_SHAPE_PARAMETERS,
  sphere: { radius: size },
  box: { size: three(size), round },
  cylinder: { radius: size, height: size, round },
  cone: { radius: size, topRadius: fc.constantFrom(0, 0.2), height: size },
  capsule: { radius: between(0.1, 0.3), length: size },
  torus: { radius: size, tube: between(0.08, 0.25) },
  ellipsoid: { radii: three(between(0.07, 0.7)) },
  plane: {},
  extrude: { ...drawn(0), depth: size, round },
  revolve: drawn(0.5),
  path: { points: fc.array(bead, { minLength: 1, maxLength: 6 }), curve: fc.boolean() },
  roundcone: { radius: between(0.1, 0.4), topRadius: between(0, 0.3), length: size },
  prism: { sides: whole(3, 16), radius: size, height: size, round },
  star: { tips: whole(2, 9), radius: size, innerRadius: between(0.1, 0.3), depth: size, round },
  trapezoid: { size: three(size), topWidth: fc.constantFrom(0, 0.2, 0.6), round },
  wedge: { size: three(size), round },
  stairs: { size: three(size), steps: whole(1, 8), round },
  lens: { radius: size, thickness: between(0.1, 1) },
  superellipsoid: {
    radii: three(between(0.1, 0.7)),
    exponent: fc.constantFrom(1, 1.5, 2, 3, 6, 30),
    verticalExponent: fc.constantFrom(1, 2, 2.5, 4, 50),
  },
  gyroid: { size: three(between(0.4, 1)), period: between(0.4, 1), thickness: between(0.06, 0.15) },
  thread: {
    radius: between(0.2, 0.5),
    height: size,
    pitch: between(0.12, 0.3),
    clearance: fc.constantFrom(undefined, 0.02),
    chamfer: fc.constantFrom('both', 'top', 'bottom', 'none'),
    starts: whole(1, 4),
    leftHand: fc.boolean(),
    angle: fc.constantFrom(60, 60, 0, 30, 110),
  },
};
