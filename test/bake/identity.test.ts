/** Whatever edits led to a document, its meshes are those of a cold bake, to the byte. */
import fc from 'fast-check';
import { expect, test } from 'vitest';

import { BLENDS, namesOf } from '../../src/shared/field/registry';
import { between, cellFor, JOINT_KEYS, pointWithin, seeded, shapeList } from '../support/arbitrary';
import { creationOf, digestOf, nodeOf, sculpture, soloBakery, withNode } from '../support/live';

const RUNS = Number(process.env.KILN_RANDOM_EDITS ?? 6);
const [live, fresh] = [soloBakery(), soloBakery({ threads: 1 })];

const index = fc.noBias(fc.nat(9999));
const at = ({ shapes }, i) => i % shapes.length;
const change = (keys) =>
  fc.tuple(index, keys).map(
    ([i, chosen]) =>
      (creation) =>
        withNode(creation, at(creation, i), chosen),
  );
const moved = (node, by) =>
  nodeOf({ ...node, position: (node.position ?? [0, 0, 0]).map((x, axis) => x + by[axis]) });

/** Moves the last shape inside a group, or the node itself. */
const movedWithin = (node, by) =>
  node.shapes
    ? { ...node, shapes: node.shapes.with(-1, movedWithin(node.shapes.at(-1), by)) }
    : moved(node, by);

const ofList = (...parts) => {
  const edit = parts.pop();
  return fc.tuple(index, ...parts).map(([i, ...rest]) => (creation) => ({
    ...creation,
    shapes: edit(creation.shapes, at(creation, i), ...rest),
  }));
};

const edit = fc.oneof(
  ofList(pointWithin(0.3), (shapes, i, by) => shapes.with(i, moved(shapes[i], by))),
  ofList(pointWithin(0.3), (shapes, i, by) => shapes.with(i, movedWithin(shapes[i], by))),
  ofList((shapes, i) => (shapes.length > 1 ? shapes.toSpliced(i, 1) : shapes)),
  ofList(index, (shapes, i, to) =>
    shapes.toSpliced(i, 1).toSpliced(to % shapes.length, 0, shapes[i]),
  ),
  ofList(shapeList, (shapes, i, list) =>
    shapes.toSpliced(i + 1, 0, nodeOf({ ...list[1], position: shapes[i].position })),
  ),
  change(fc.record({ material: fc.constantFrom('red', 'green', 'gold', undefined) })),
  change(fc.record({ blend: fc.constantFrom(...namesOf(BLENDS)) })),
  change(fc.record({ ...JOINT_KEYS, smooth: between(0, 0.2) })),
  change(fc.record({ hidden: fc.boolean(), name: fc.constant('renamed') })),
  between(0.5, 4).map((reach) => (creation) => ({
    ...creation,
    bounds: { min: [-1, -1, -1], max: [reach, reach, reach] },
  })),
);

/** How far each bake gets before the next edit. */
const step = fc.noBias(
  fc.record({
    edit,
    cause: fc.constantFrom('edit', 'drag'),
    until: fc.constantFrom('begun', 'meshed', 'meshed', 'ended', 'refined'),
  }),
);

async function expectAsCold(first, steps) {
  await (await live.cold(first)).refine();
  let [creation, bake] = [first, undefined];
  for (const { edit, cause, until } of steps) {
    bake = live.ask((creation = edit(creation)), cause);
    if (until === 'begun') await new Promise(setImmediate);
    else await (until === 'meshed' ? bake.meshed : bake.ended);
    if (until === 'refined') await bake.refine();
  }
  await bake.meshed;
  // Before the search for thin features, which contours these chunks once more.
  const patched = digestOf(bake.chunks);
  const cold = await fresh.cold(structuredClone(creation));
  await bake.ended;
  expect(bake.state).toBe(cold.state);
  if (cold.state !== 'baked') return;
  await Promise.all([bake.refine(), cold.refine()]);
  expect(patched).toEqual(digestOf(cold.chunks));
  expect(digestOf([bake.chunks, bake.levels.nodes])).toEqual(
    digestOf([cold.chunks, cold.levels.nodes]),
  );
  expect([bake.facts, bake.bounds]).toEqual([cold.facts, cold.bounds]);
  const shapesOf = ({ warnings }) => warnings.map((text) => text.split(' too thin')[0]);
  expect(shapesOf(bake)).toEqual(shapesOf(cold));
}

const steps = fc.array(step, { minLength: 3, maxLength: 6 });

test('of any shapes, blends, modifiers and groups', () =>
  fc.assert(
    fc.asyncProperty(shapeList, steps, (shapes, run) =>
      expectAsCold(creationOf(cellFor(0.06, 36, shapes), shapes), run),
    ),
    seeded(2 * RUNS),
  ));

test('of a long smooth chain, far wider than any one node reaches', () =>
  fc.assert(
    fc.asyncProperty(steps, (run) => expectAsCold(sculpture(14, 0.1), run)),
    seeded(RUNS),
  ));

const once = (index, keys) => [
  { edit: (creation) => withNode(creation, index, keys), until: 'meshed' },
];

test('of seams that carry a change along a row', () => {
  const row = Array.from({ length: 60 }, (_, i) => ({
    shape: 'sphere',
    radius: 0.3,
    position: [0.1 * i, 0, 0],
    smooth: 0.2,
  }));
  return expectAsCold(creationOf(0.04, row), once(0, { radius: 0.5 }));
});

test.each([
  ['stairs', 40, (i) => ({ radius: 0.125 + 0.05 * i, edge: 'stairs', edgeSteps: 1, smooth: 0.05 })],
  ['embosses', 4, () => ({ radius: 3, blend: 'emboss', blendDepth: 0.3 })],
  ['a morph', 1, () => ({ radius: 2, blend: 'morph' })],
])('of %s, through which a change reaches a far surface whole', (_name, length, keysOf) => {
  const around = Array.from({ length }, (_, i) => ({ shape: 'sphere', ...keysOf(i) }));
  const shapes = [{ shape: 'sphere', radius: 0.1 }, ...around];
  return expectAsCold(creationOf(0.1, shapes), once(0, { radius: 0.11 }));
});

test('of a cut that shows the material of whichever solid is deeper, as a far cutter decides', () => {
  const block = (material, x) => ({ shape: 'box', size: [8, 8, 8], position: [x, 0, 0], material });
  const shapes = [
    block('red', 0),
    { shape: 'sphere', radius: 0.5, position: [0, 2.5, 0], blend: 'subtract' },
    block('green', 2),
    { shape: 'box', size: [20, 20, 20], position: [0, -10.5, 0], blend: 'subtract' },
  ];
  return expectAsCold(creationOf(0.1, shapes), once(1, { position: [0, 2, 0] }));
});
