import { describe, expect, test } from 'vitest';

import { distance } from '../../src/renderer/tools/space';
import { affineOf, mapDirection } from '../../src/shared/geometry/affine';
import { magnitude, normalized } from '../../src/shared/geometry/vector';
import { OBLIQUE, TOP, workbench } from '../support/workbench';

const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));
const world = {
  creations: {
    hill: { cell: 0.05, shapes: [{ shape: 'sphere', radius: 2.5 }] },
    post: { cell: 0.02, shapes: [{ shape: 'box', size: [0.2, 1, 0.2], position: [0, 0.5, 0] }] },
  },
  placements: [{ id: 5, creation: 'hill' }],
};
const labels = (bench) => bench.toolbox.overlay().marks.flatMap((mark) => mark.text ?? []);

test('a dropped creation stands on the surface, upright or with Shift leaning', async () => {
  const bench = workbench(world, TOP);
  bench.toolbox.dropCreation('post', bench.pixelOf([1.5, 2, 0]));
  bench.toolbox.dropCreation('post', { ...bench.pixelOf([-1.5, 2, 0]), shift: true });
  bench.toolbox.dropCreation('gone', bench.pixelOf([3, 0, 0]));
  await bench.settle();
  expect(bench.placement(6)).toEqual({ id: 6, creation: 'post', position: [1.5, 2, 0] });
  expect(bench.placement(7).rotation).toEqual([0, 0, 36.9]);
  expect([bench.steps.length, bench.said.length, bench.edited.selection.placements]).toEqual([
    2,
    1,
    [7],
  ]);
});

describe('scattering', () => {
  const scattered = async (settings, strokes = 1) => {
    const bench = workbench(world, TOP);
    bench.toolbox.adjust({ tool: 'scatter', scattered: 'post', ...settings });
    for (let i = 0; i < strokes; i++) await bench.drag([-1, -0.5, 0, 0.5, 1].map((x) => [x, 0, 0]));
    return { bench, copies: bench.edited.written.placements.slice(1) };
  };

  test('copies stand on the surface under the brush, and keep apart over several strokes', async () => {
    const { copies } = await scattered({ density: 0.25 }, 3);
    expect(copies.length).toBeGreaterThan(10);
    for (const [i, { position, scale = 1 }] of copies.entries()) {
      expect(magnitude(position)).toBeCloseTo(2.5, 2);
      expect(Math.abs(position[2])).toBeLessThan(0.701);
      expect(Math.abs(scale - 1)).toBeLessThan(0.2001);
      for (const other of copies.slice(0, i))
        expect(distance(position, other.position)).toBeGreaterThan(0.398);
    }
  });

  test('with nothing chosen, it does not scatter the locked ground', async () => {
    const bench = workbench(
      { ...world, placements: [{ id: 5, creation: 'hill', locked: true }] },
      TOP,
    );
    bench.toolbox.adjust({ tool: 'scatter' });
    await bench.drag([-1, 0, 1].map((x) => [x, 0, 0]));
    expect(bench.steps).toEqual(['Scatter "post"']);
  });

  test('a stroke is one undo step, and its copies can lean with the surface', async () => {
    const { bench, copies } = await scattered({ alignCopies: true, scaleSpread: 0 });
    for (const copy of copies)
      expect(mapDirection(affineOf(copy), [0, 1, 0])).toEqual(near(normalized(copy.position)));
    expect(bench.steps).toEqual(['Scatter "post"']);
  });
});

test('the measure gives the length and its legs, in the units of the world', async () => {
  const bench = workbench({ ...world, units: 'cm' }, TOP);
  await bench.keys('m');
  await bench.click([0, 2.5, 0]);
  await bench.hover([3, 0, 0], { shift: true });
  expect(labels(bench)).toEqual(['300 cm']);
  await bench.click([3, 0, 0]);
  expect(labels(bench)).toEqual(['390.5 cm', 'X 300 cm', 'Y 250 cm']);
  await bench.keys('Escape');
  expect([labels(bench), bench.steps]).toEqual([[], []]);
});

test('the section starts through the middle, moves, turns and ends, and is no edit', async () => {
  const bench = workbench(world, OBLIQUE);
  await bench.keys('c');
  expect(bench.sight.section).toEqual({ point: [0, 0, 0], normal: near([0, 0, 1]) });
  await bench.click('move Y');
  await bench.keys(...'1.5', 'Enter', ...'rz90', 'Enter');
  expect(bench.sight.section).toEqual({ point: near([0, 0, 1.5]), normal: near([-1, 0, 0]) });
  const { section } = bench.sight;
  await bench.hold(['move freely', [1, 1, 1]]);
  await bench.keys('Escape');
  await bench.release();
  expect(bench.sight.section).toBe(section);
  await bench.keys('c');
  expect([bench.sight.section, bench.steps]).toEqual([null, []]);
});

test('the figure is 1.75 m tall, and walks over surfaces', async () => {
  const bench = workbench(world, OBLIQUE);
  await bench.keys('u');
  await bench.drag(['figure', [0, 2.5, 0]]);
  expect(bench.toolbox.bench.settings().figure).toEqual(near([0, 2.5, 0]));
  expect(labels(bench)).toEqual(['1.75 m']);
  const heights = bench.toolbox
    .overlay()
    .marks.flatMap(({ runs = [] }) => runs.flat().map(({ y }) => y));
  expect(Math.min(...heights)).toBeCloseTo(bench.pixelOf([0, 4.25, 0]).y, 1);
});

test("an empty is drawn, picked and moved in its parent's frame, and hides with it", async () => {
  const placements = [{ id: 5, creation: 'post', position: [1, 0, 0], scale: 2 }];
  const bench = workbench({
    ...world,
    placements,
    empties: { grip: { parent: 5, position: [0, 1, 0] } },
  });
  expect(labels(bench)).toEqual(['grip']);
  await bench.click([1, 2, 0]);
  expect(bench.handles()).toContain('move X');
  await bench.drag(['move X', [3, 2, 0]]);
  const [x, y, z] = bench.edited.written.empties.grip.position;
  expect([x > 0.2, y, z, bench.steps]).toEqual([true, 1, 0, ['Move grip']]);
  await bench.keys('g', 'y', '3', 'Enter');
  expect(bench.edited.written.empties.grip.position).toEqual([x, 2.5, 0]);
  bench.edited.edit('Hide', [{ op: 'set', path: ['placements', 0, 'hidden'], value: true }]);
  expect([labels(bench), bench.handles()]).toEqual([[], []]);
});
