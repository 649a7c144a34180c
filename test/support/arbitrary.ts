/** Seeded random points, shapes and programs. */
import fc from 'fast-check';

export const seeded = (numRuns) => ({ seed: 2026, numRuns, endOnFailure: true });

/** Evenly spread, where fast-check's own doubles crowd around zero. */
export const between = (low, high) =>
  fc.noBias(fc.integer({ min: 0, max: 9973 })).map((step) => low + ((high - low) * step) / 9973);

const three = (part) => fc.tuple(part, part, part);
export const pointWithin = (reach) => three(between(-reach, reach));
export const samplePoints = (count, reach) => fc.sample(pointWithin(reach), seeded(count));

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

export const MODIFIER_PARAMETERS = {
  mirror: { axis: fc.constantFrom('x', 'y', 'z') },
  repeat: { spacing: pointWithin(0.5), count: three(fc.integer({ min: 1, max: 3 })) },
  radial: { count: fc.integer({ min: 1, max: 6 }) },
  twist: { rate: between(-200, 200) },
  onion: { thickness: between(0.05, 0.2) },
  dilate: { amount: between(-0.05, 0.2) },
};

export const shapeNamed = (name) =>
  fc.record({ shape: fc.constant(name), ...SHAPE_PARAMETERS[name] });
export const modifierNamed = (name) =>
  fc.record({ op: fc.constant(name), ...MODIFIER_PARAMETERS[name] });

const factor = fc
  .tuple(between(0.5, 1.5), fc.constantFrom(1, 1, -1))
  .map(([value, sign]) => value * sign);

export const transform = fc.record(
  {
    position: pointWithin(0.5),
    rotation: pointWithin(180),
    scale: fc.oneof(factor, three(factor)),
  },
  { requiredKeys: ['position'] },
);

const common = fc.record(
  {
    blend: fc.constantFrom(
      'union',
      'union',
      'union',
      'subtract',
      'subtract',
      'intersect',
      'xor',
      'paint',
    ),
    smooth: between(0, 0.3),
    material: fc.constantFrom('red', 'green', 'blue'),
    modifiers: fc.array(fc.oneof(...Object.keys(MODIFIER_PARAMETERS).map(modifierNamed)), {
      maxLength: 1,
    }),
  },
  { requiredKeys: ['blend'] },
);

const boundedShape = fc.oneof(
  ...Object.keys(SHAPE_PARAMETERS)
    .filter((name) => name !== 'plane')
    .map(shapeNamed),
);

function listOf(depth) {
  const group = depth > 0 ? [listOf(depth - 1).map((shapes) => ({ shapes }))] : [];
  const body = fc.oneof(boundedShape, boundedShape, boundedShape, ...group);
  const node = fc.tuple(body, transform, common).map((parts) => Object.assign({}, ...parts));
  return fc
    .array(node, { minLength: 2, maxLength: 5 })
    .map(([first, ...rest]) => [{ ...first, blend: 'union' }, ...rest]);
}

/** A creation's `shapes`: any bounded shapes, blends, modifiers and groups. */
export const shapeList = fc.noBias(listOf(2));
