import { expect, test } from 'vitest';

import { divisionsOf } from '../../src/shared/document/bake-groups';
import { glazed } from '../../src/shared/document/glass-solids';
import { valueAt } from '../../src/shared/document/json';
import { materialSchema } from '../../src/shared/document/schema';

const MATERIALS = { clear: { glass: {} }, wine: { glass: {} }, cork: {} };

const ball = (name, material, rest) => ({ shape: 'sphere', radius: 1, name, material, ...rest });
const cut = (name) => ball(name, undefined, { blend: 'subtract' });
const namesOf = ({ shapes }) => shapes.map((node) => (node.shapes ? namesOf(node) : node.name));
const divided = (shapes) => divisionsOf(glazed({ cell: 0.1, shapes }, MATERIALS));
const summary = (shapes) =>
  divided(shapes).map(({ group, glass, solid }) => [group, glass, namesOf(solid)]);

test('each kind of glass is a solid, with the cuts that come after its first shape', () => {
  const shapes = [
    ball('wall'),
    cut('hole'),
    ball('pane', 'clear'),
    cut('chip'),
    ball('drink', 'wine'),
  ];
  expect(summary(shapes)).toEqual([
    [undefined, undefined, ['wall', 'hole', 'chip']],
    ['clear', 'clear', ['pane', 'chip']],
    ['wine', 'wine', ['drink']],
  ]);
});

test("a group's glass is inherited, and is not left on the cuts of what is opaque in it", () => {
  const shapes = [
    { material: 'clear', shapes: [ball('body'), ball('stopper', 'cork'), cut('bore')] },
  ];
  const [opaque, glass] = divided(shapes).map(({ solid }) => solid.shapes[0]);
  expect([opaque.material, namesOf(opaque)]).toEqual([undefined, ['stopper', 'bore']]);
  expect([glass.material, namesOf(glass)]).toEqual(['clear', ['body', 'bore']]);
});

test('a solid of one kind is left as it is, so making it glass bakes nothing', () => {
  const creation = { cell: 0.1, shapes: [ball('body', 'clear'), cut('bore')] };
  expect(divisionsOf(glazed(creation, MATERIALS))).toMatchObject([
    { group: undefined, glass: 'clear' },
  ]);
  expect(divisionsOf(glazed(creation, MATERIALS))[0].solid).toEqual(creation);
  expect(glazed(creation, { clear: {} })).toBe(creation);
  expect(glazed(creation, { ...MATERIALS })).toBe(glazed(creation, MATERIALS));
});

test('within bake groups too, every path leads back to the same node of the file', () => {
  const lamp = {
    name: 'lamp',
    bake: {},
    position: [1, 0, 0],
    shapes: [ball('cap'), ball('bulb', 'clear')],
  };
  const shapes = [ball('a', 'wine'), lamp, { shapes: [ball('b'), ball('c', 'clear'), cut('d')] }];
  const divisions = divided(shapes);
  expect(divisions.map(({ group }) => group)).toEqual([
    undefined,
    'wine',
    'clear',
    'lamp',
    'lamp clear',
  ]);
  const traced = [];
  for (const { solid, pathOf } of divisions) {
    const visit = (node, path) =>
      node.shapes
        ? node.shapes.forEach((each, i) => visit(each, [...path, 'shapes', i]))
        : traced.push(`${node.name}=${valueAt({ shapes }, pathOf(path)).name}`);
    visit(solid, []);
  }
  expect(traced).toEqual(['b', 'd', 'a', 'c', 'd', 'cap', 'bulb'].map((name) => `${name}=${name}`));
  expect(divisions[2].path).toEqual(['shapes', 2, 'shapes', 1]);
});

test('glass is clear and smooth unless it says otherwise', () => {
  expect(materialSchema.parse({ glass: {} })).toMatchObject({ color: '#f2faf6', roughness: 0 });
  expect(materialSchema.parse({ glass: {}, roughness: 0.3 }).roughness).toBe(0.3);
  expect(materialSchema.parse({}).roughness).toBe(0.6);
});
