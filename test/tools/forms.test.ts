import fc from 'fast-check';
import { expect, test } from 'vitest';

import { Binding } from '../../src/renderer/tools/forms/binding';
import {
  fieldsOf,
  FORMS,
  numberControl,
  sharedFields,
  VARIANTS,
} from '../../src/renderer/tools/forms/fields';
import { newHole } from '../../src/renderer/tools/forms/holes';
import {
  asVariant,
  initialEntry,
  initialValue,
  suggestedCell,
} from '../../src/renderer/tools/forms/initial';
import { hasUseFor, startedJoint } from '../../src/renderer/tools/forms/joint-form';
import { modifierStart } from '../../src/renderer/tools/forms/modifier-starts';
import { stepOf, stepped } from '../../src/renderer/tools/forms/numbers';
import { renamed, shownValue, typedValue } from '../../src/renderer/tools/forms/properties';
import { starterSizes } from '../../src/renderer/tools/sculpt/starters';
import { anglesOf } from '../../src/shared/document/frames';
import { nodeSchema } from '../../src/shared/document/node-schema';
import { creationSchema, lightSchema, skySchema } from '../../src/shared/document/schema';
import { MODIFIERS, namesOf, SHAPES } from '../../src/shared/field/registry';
import { affineOf, toMatrix } from '../../src/shared/geometry/affine';
import { samplePoints } from '../support/arbitrary';
import { distances } from '../support/field';
import { distanceAt } from '../support/field';

const fieldOf = (fields, wanted) => fields.find(({ key }) => key === wanted);
const modifiers = fieldOf(FORMS.group, 'modifiers').control.variants;

test('every shape and modifier has a form, and every key a control of its own', () => {
  expect([namesOf(VARIANTS.shape), namesOf(modifiers)]).toEqual([
    namesOf(SHAPES),
    namesOf(MODIFIERS),
  ]);
  const variants = [...VARIANTS.shape, ...VARIANTS.light, ...modifiers];
  const fields = [...Object.values(FORMS), ...variants.map((variant) => variant.fields)].flat();
  expect(fields.filter(({ control }) => control.kind === 'json')).toEqual([]);
});

test('a key that is new to the schema gets a control', () => {
  const properties = {
    wallHeight: { type: 'number', unit: 'm', default: 2 },
    odd: { type: 'array' },
  };
  expect(fieldsOf({ properties })).toMatchObject([
    { label: 'Wall height', fallback: 2, control: { kind: 'number', unit: 'm' } },
    { control: { kind: 'json' } },
  ]);
});

test.each([0.001, 1, 300])(
  'at a size of %s m, whatever the inspector adds or converts is valid',
  (size) => {
    const kinds = [
      ['shape', VARIANTS.shape, nodeSchema],
      ['type', VARIANTS.light, lightSchema],
      ['type', VARIANTS.sky, skySchema],
    ];
    for (const [tag, variants, schema] of kinds) {
      for (const from of variants) {
        const entry = { [tag]: from.name, ...initialEntry(from.fields, size) };
        for (const to of variants)
          expect(schema.parse(asVariant(entry, tag, to, size))[tag]).toBe(to.name);
      }
    }
    for (const { name, fields } of modifiers)
      nodeSchema.parse({ shapes: [], modifiers: [{ op: name, ...initialEntry(fields, size) }] });
    creationSchema.parse({
      shapes: [],
      bounds: initialValue(fieldOf(FORMS.creation, 'bounds'), size),
    });
  },
);

test('a new hole is round, and lies clear within what is left of the profile', () => {
  const node = { shape: 'extrude', ...starterSizes('extrude', 1), depth: 9, holes: [] };
  for (let i = 0; i < 5; i++) {
    const hole = newHole(node, false);
    const [[left, bottom, radius], , [right, top]] = hole;
    expect([right - left, top - bottom]).toEqual([
      expect.closeTo(2 * radius),
      expect.closeTo(2 * radius),
    ]);
    expect(distanceAt([node], [left + radius, bottom + radius, 0])).toBeLessThan(-1.2 * radius);
    node.holes.push(hole);
  }
});

test.each([0.01, 50])('at a size of %s m, a new modifier shows, and leaves a solid', (size) => {
  const node = { shape: 'box', size: [size, 0.6 * size, 0.4 * size] };
  const points = samplePoints(4000, size).map(([x, y, z]) => [2.5 * x, 0.5 * y, z]);
  const insideOf = (entry) => distances([entry], points).map((distance) => distance < 0);
  const plain = insideOf(node);
  // These two turn about the node's own origin, and so need it to stand off centre.
  for (const { name, fields } of modifiers.filter(
    (each) => !['mirror', 'radial'].includes(each.name),
  )) {
    const modifier = {
      op: name,
      ...initialEntry(fields, size),
      ...modifierStart(name, node, size),
    };
    const inside = insideOf({ ...node, modifiers: [modifier] });
    const changed =
      inside.filter((each, i) => each !== plain[i]).length / plain.filter(Boolean).length;
    expect([name, changed > 0.03, inside.includes(true)]).toEqual([name, true, true]);
  }
});

test('a name that has a default shows it', () => {
  const { fields } = modifiers.find(({ name }) => name === 'bend');
  expect(fieldOf(fields, 'axis').fallback).toBe('y');
});

test('a chosen blend or edge starts at the size of its node, and shows only its own keys', () => {
  const started = (before, keys) => startedJoint({ ...before, ...keys }, before, 20);
  expect(started({}, { blend: 'groove' })).toEqual({
    blend: 'groove',
    blendWidth: 2,
    blendDepth: 1,
  });
  expect(started({}, { edge: 'stairs' })).toEqual({ edge: 'stairs', smooth: 3 });
  expect(started({ smooth: 1 }, { edge: 'stairs' }).smooth).toBe(1);
  expect(started({ edge: 'stairs', smooth: 1 }, { smooth: undefined }).smooth).toBeUndefined();
  const shown = (entry) =>
    ['smooth', 'edgeSteps', 'blendMix', 'material'].filter((key) => hasUseFor(entry, key));
  expect([{}, { edge: 'Stairs' }, { blend: 'morph' }].map(shown)).toEqual([
    ['smooth', 'material'],
    ['smooth', 'edgeSteps', 'material'],
    ['blendMix', 'material'],
  ]);
});

test('several things share the fields that mean the same in each', () => {
  const own = (...names) =>
    sharedFields(names.map((wanted) => VARIANTS.shape.find(({ name }) => name === wanted).fields))
      .map(({ key }) => key)
      .filter((key) => !fieldOf(FORMS.group, key));
  expect([own('cylinder', 'cone'), own('extrude', 'revolve')]).toEqual([
    ['radius', 'height'],
    ['curve'],
  ]);
});

test('a binding changes one part of each thing as it is by then, and writes no default', () => {
  const paths = [
    ['placements', 0],
    ['placements', 1],
  ];
  const shown = { placements: [{ position: [1, 2, 3] }, {}] };
  const x = Binding.to(shown, paths).part('position').or([0, 0, 0]).part(0);
  expect([x.values, x.value]).toEqual([[1, 0], undefined]);
  expect(x.plan({ placements: [{ position: [1, 9, 3] }, {}] }, (value) => value + 1)).toEqual([
    { op: 'set', path: [...paths[0], 'position'], value: [2, 9, 3] },
    { op: 'set', path: [...paths[1], 'position'], value: [1, 0, 0] },
  ]);
  expect(x.plan({ placements: [{ position: [1, 0, 0] }, {}] }, () => 0)).toEqual([
    { op: 'remove', path: [...paths[0], 'position'] },
  ]);
});

test('a drag steps by round display units, and never leaves the range', () => {
  const [size, length] = [
    numberControl({ unit: 'm', exclusiveMinimum: 0, maximum: 10 }),
    numberControl({ unit: 'm' }),
  ];
  expect(stepOf(length, 0, 0.04, 'mm')).toBeCloseTo(0.0002, 12);
  expect(stepOf(length, 0, 0.5, 'in')).toBeCloseTo(0.00254, 12);
  expect([stepped(length, 0.1, 0.1, 2), stepped(length, 0.13, 0.01, 50, 0.25)]).toEqual([
    0.3, 0.75,
  ]);
  const law = fc.property(
    fc.double({ min: 1e-6, max: 10, noNaN: true }),
    fc.integer(),
    (value, steps) => {
      const result = stepped(size, value, stepOf(size, value, 1, 'm'), steps);
      return result > 0 && result <= 10;
    },
  );
  fc.assert(law, { seed: 4 });
});

test('any rotation shows as angles that make the same turn', () => {
  const part = fc.integer({ min: -3, max: 3 });
  const law = fc.property(
    fc.tuple(part, part, part, part).filter((parts) => parts.some(Boolean)),
    (rotation) => {
      const turn = affineOf({ rotation });
      expect(toMatrix(affineOf({ rotation: anglesOf(turn) }))).toEqual(
        toMatrix(turn).map((x) => expect.closeTo(x, 8)),
      );
    },
  );
  fc.assert(law, { seed: 4, numRuns: 500 });
  expect(anglesOf(affineOf({ rotation: [0, 120, 0] }))).toEqual([0, 120, 0]);
});

test('the suggested cell suits a part and a level alike', () => {
  expect(
    [
      [0.03, 0.01, 0.03],
      [1, 0.2, 0.2],
      [300, 20, 300],
    ].map(suggestedCell),
  ).toEqual([0.0002, 0.01, 2]);
});

test('a property reads back as it is shown, and keeps its place when it is renamed', () => {
  const values = ['red', '3', '', 'true', 3, true, null, [1, 'a'], { a: 1 }];
  expect(values.map(shownValue).map(typedValue)).toEqual(values);
  expect(['red', 3].map(shownValue)).toEqual(['red', '3']);
  expect(Object.keys(renamed({ a: 1, b: 2 }, 'a', ' c '))).toEqual(['c', 'b']);
  expect(renamed({ a: 1, b: 2 }, 'a', 'b')).toEqual({ a: 1, b: 2 });
});
