/** Random lists of nodes for every entry of the registry, and for programs made of them all. */
import fc from 'fast-check';

import { BLENDS, MODIFIERS, namesOf, SHAPES } from '../../src/shared/field/registry';
import { SEAMS } from '../../src/shared/field/seams';
import {
  between,
  JOINT_KEYS,
  modifierNamed,
  pointWithin,
  shapeList,
  shapeListWithFiles,
  shapeNamed,
  transform,
} from './arbitrary';

const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

/** Two of these always overlap. */
const operand = (name, material) =>
  merged(
    shapeNamed(name),
    fc.record({ position: pointWithin(0.1), rotation: pointWithin(180), scale: between(1.2, 1.8) }),
    fc.constant({ material }),
  );

function pair(blend, seam) {
  const width =
    seam === 'sharp'
      ? { smooth: fc.constant(0) }
      : { smooth: between(0.05, 0.3), edge: fc.constant(seam) };
  const keys = fc.record({ ...JOINT_KEYS, ...width, blend: fc.constant(blend) });
  return fc.tuple(operand('box', 'red'), merged(operand('cylinder', 'blue'), keys));
}

export const modifiedBox = (name) =>
  fc
    .tuple(merged(shapeNamed('box'), transform), modifierNamed(name))
    .map(([box, modifier]) => [{ shapes: [box], modifiers: [modifier] }]);

/** Each is a name, a creation's `shapes`, and how many times more of them a law tries than of others. */
export const SUBJECTS = [
  ...namesOf(SHAPES).map((name) => [`shape ${name}`, shapeNamed(name).map((shape) => [shape]), 1]),
  ...BLENDS.flatMap(({ name, isSeamless }) =>
    (isSeamless ? ['sharp'] : namesOf(SEAMS)).map((seam) => [
      `blend ${name}, ${seam}`,
      pair(name, seam),
      1,
    ]),
  ),
  ...namesOf(MODIFIERS).map((name) => [`modifier ${name}`, modifiedBox(name), 1]),
  ['random programs', shapeList, 4],
  ['random programs with files', shapeListWithFiles, 1],
].map(([name, shapes, share]) => [name, fc.noBias(shapes), share]);
