/** Seeded random points, shapes and programs. */
import fc from 'fast-check';

import { boundsOf } from '../../src/shared/field/analysis';
import { PLANE_GROUPS } from '../../src/shared/field/parts/plane-groups';
import { BLENDS, namesOf } from '../../src/shared/field/registry';
import { EDGES } from '../../src/shared/field/seams';
import { FILE_SHAPE_PARAMETERS } from './arbitrary-files';
import { sizeOf } from '../../src/shared/geometry/box';
import { between, pointWithin, three } from './arbitrary-numbers';
import { SHAPE_PARAMETERS } from './arbitrary-shapes';
import { programFor } from './field';

export * from './arbitrary-numbers';

const seed = fc.nat(1000);
const axis = fc.constantFrom('x', 'y', 'z');
const stretch = fc.oneof(fc.constant([1, 1, 1]), three(between(0.6, 3)));
const noise = {
  amount: between(0.01, 0.12),
  size: between(0.25, 0.7),
  octaves: fc.integer({ min: 1, max: 3 }),
  roughness: between(0.2, 0.7),
  stretch,
  seed,
};
/** Around the origin, with room for one or two of any spacing here. */
const tilingBounds = fc.record({ min: three(between(-0.6, 0)), max: three(between(0, 0.6)) });

export const MODIFIER_PARAMETERS = {
  jitter: {
    spacing: pointWithin(0.5),
    count: three(fc.integer({ min: 1, max: 2 })),
    shift: three(between(0, 0.2)),
    turn: three(fc.oneof(fc.constant(0), between(0, 180))),
    shrink: between(0, 0.6),
    seed,
  },
  endless: { spacing: three(fc.oneof(fc.constant(0), between(0.4, 0.8))), bounds: tilingBounds },
  wallpaper: {
    group: fc.constantFrom(...Object.keys(PLANE_GROUPS)),
    spacing: fc.tuple(between(0.5, 1), between(0.5, 1)),
    plane: fc.constantFrom('xz', 'xy', 'zy'),
    pivot: pointWithin(0.2),
    bounds: tilingBounds,
  },
  logspherical: {
    ratio: between(0.5, 1.2),
    count: fc.integer({ min: 1, max: 4 }),
    turn: between(-90, 90),
    pivot: pointWithin(0.6),
  },
  bend: { angle: between(-180, 180), length: between(0.4, 1.5), axis, heading: between(0, 360) },
  taper: { factor: between(0.3, 1.8), length: between(0.3, 1.5), axis },
  elongate: { length: three(fc.oneof(fc.constant(0), between(0, 0.6))) },
  warp: noise,
  displace: { ...noise, style: fc.constantFrom('smooth', 'ridged', 'billowy') },
  cells: {
    style: fc.constantFrom('stones', 'cracks'),
    size: between(0.25, 0.6),
    depth: between(0.01, 0.08),
    joint: between(0.2, 0.6),
    irregularity: between(0, 1),
    stretch,
    seed,
  },
  hollow: { thickness: between(0.05, 0.2) },
  mirror: { axis },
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

export const JOINT_KEYS = {
  smooth: between(0, 0.3),
  edge: fc.constantFrom(...namesOf(EDGES)),
  edgeSteps: fc.integer({ min: 1, max: 5 }),
  blendWidth: between(0.05, 0.3),
  blendDepth: between(-0.2, 0.2),
  blendMix: fc.oneof(between(0, 1), between(0, 1), fc.constantFrom(0, 1)),
};

const common = fc.record(
  {
    blend: fc.constantFrom(
      'union',
      'union',
      'union',
      'union',
      'subtract',
      'subtract',
      ...namesOf(BLENDS),
    ),
    ...JOINT_KEYS,
    material: fc.constantFrom('red', 'green', 'blue'),
    modifiers: fc.array(fc.oneof(...Object.keys(MODIFIER_PARAMETERS).map(modifierNamed)), {
      maxLength: 1,
    }),
  },
  { requiredKeys: ['blend'] },
);

const boundedShape = fc.oneof(
  ...Object.keys(SHAPE_PARAMETERS)
    .filter((name) => name !== 'plane' && !(name in FILE_SHAPE_PARAMETERS))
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

/** Copies of copies soon come to thousands of shapes, which show no more than dozens do. */
function isModest(shapes) {
  const { root } = programFor(shapes);
  const { box } = boundsOf(root);
  return (root?.weight ?? 0) <= 80 && (!box || Math.max(...sizeOf(box)) <= 7);
}

/** In metres: no finer than `least`, and about this many across the solid. */
export function cellFor(least, across, shapes, rest) {
  const { box } = boundsOf(programFor(shapes, rest).root);
  return Math.max(least, box ? Math.max(...sizeOf(box)) / across : 0);
}

/** A creation's `shapes`: any bounded shapes, blends, modifiers and groups. */
export const shapeList = fc.noBias(listOf(2)).filter(isModest);

const fileNode = fc
  .tuple(fc.oneof(...Object.keys(FILE_SHAPE_PARAMETERS).map(shapeNamed)), transform, common)
  .map((parts) => Object.assign({}, ...parts));

/** Only `programFor` and `bake` can take these, since they supply the files. */
export const shapeListWithFiles = fc
  .noBias(
    fc
      .tuple(fileNode, listOf(0), fileNode)
      .map(([first, list, last]) => [{ ...first, blend: 'union' }, ...list, last]),
  )
  .filter(isModest);

const withoutEnd = fc.oneof(
  shapeNamed('plane'),
  fc
    .tuple(shapeNamed('torus'), fc.oneof(modifierNamed('endless'), modifierNamed('wallpaper')))
    .map(([torus, { bounds: _, ...modifier }]) => ({
      shapes: [{ ...torus, scale: 0.4 }],
      modifiers: [modifier],
    })),
);

/** A creation, less its cell. Some have a node with no end, and bounds that limit it. */
export const creationKeys = fc.noBias(
  fc.oneof(
    { arbitrary: shapeList.map((shapes) => ({ shapes })), weight: 6 },
    shapeListWithFiles.map((shapes) => ({ shapes })),
    fc
      .tuple(shapeList, withoutEnd, transform, common)
      .map(([shapes, body, placed, { modifiers: _, ...keys }]) => ({
        shapes: shapes.toSpliced(1, 0, { ...body, ...placed, ...keys }),
        bounds: { min: [-1, -0.8, -1], max: [1, 0.8, 1] },
      })),
  ),
);
