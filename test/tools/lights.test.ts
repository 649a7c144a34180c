import { describe, expect, test } from 'vitest';

import { newFogVolume, newLamp } from '../../src/renderer/tools/fixtures/new-fixtures';
import { bearingOf } from '../../src/renderer/tools/fixtures/sun-dome';
import { gap } from '../../src/renderer/tools/bench';
import { fogVolumeSchema } from '../../src/shared/document/look/fog';
import { lightSchema } from '../../src/shared/document/schema';
import { FRONT, OBLIQUE, TOP, workbench } from '../support/workbench';

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const FLOOR = {
  creations: { floor: { cell: 0.1, shapes: [{ shape: 'box', size: [6, 1, 6] }] } },
  placements: [{ id: 1, creation: 'floor', position: [0, -1.5, 0] }],
};
const POINT = { type: 'Point', position: [-2, 1, 0], intensity: 100, range: 1.5 };
const SPOT = { type: 'spot', position: [1, 2, 0], direction: [0, -3, 0], intensity: 100, range: 2 };
const SUN = { type: 'sun', direction: [-1, -1, 0] };

const lit = (lights, pose = FRONT) => workbench({ ...FLOOR, lights }, pose);
const icons = (bench) => bench.toolbox.overlay().marks.filter(({ kind }) => kind === 'icon');
const chosen = (bench) => bench.toolbox.bench.others().map(([, index]) => index);
const light = (bench, index = 0) => bench.edited.written.lights[index];

async function holding(entry, pose = FRONT) {
  const bench = lit([entry], pose);
  await bench.click(icons(bench)[0].at);
  return bench;
}

describe('icons', () => {
  test('a click chooses a light in place of a placement, Shift adds, and Escape lets go', async () => {
    const bench = lit([POINT, SPOT]);
    await bench.select([1]);
    await bench.click(POINT.position);
    expect([chosen(bench), bench.edited.selection.placements]).toEqual([[0], []]);
    await bench.click(SPOT.position, { shift: true });
    await bench.click([3, 2.5, 0], { shift: true });
    expect(chosen(bench)).toEqual([0, 1]);
    await bench.click(POINT.position, { shift: true });
    expect(chosen(bench)).toEqual([1]);
    await bench.keys('Escape');
    expect(chosen(bench)).toEqual([]);
    await bench.click(POINT.position, { button: 'right' });
    expect([chosen(bench), bench.menuAt]).toEqual([[0], expect.anything()]);
    await bench.click([2.5, -1.5, 0]);
    expect([chosen(bench), bench.edited.selection.placements]).toEqual([[], [1]]);
  });

  test('switched off, they are neither drawn nor picked, but for the chosen', async () => {
    const bench = lit([POINT, SPOT]);
    await bench.click(SPOT.position);
    await bench.keys('Shift+L');
    expect(icons(bench).map(({ icon }) => icon)).toEqual(['spot']);
    await bench.click(POINT.position);
    expect([chosen(bench), icons(bench)]).toEqual([[], []]);
  });

  test('of 1,000 lights, few are drawn, none over another, and a box still takes all', async () => {
    const lights = Array.from({ length: 1000 }, (_, i) => ({
      ...POINT,
      position: [(i % 40) / 4 - 5, Math.floor(i / 40) / 12, -i / 100],
    }));
    const bench = lit(lights);
    await bench.toolbox.bench.chooseOthers([['lights', 980]]);
    const shown = icons(bench);
    expect(shown).toHaveLength(96);
    expect(shown[0]).toMatchObject({ tone: 'selected', at: bench.pixelOf(lights[980].position) });
    for (const a of shown) {
      expect(Math.abs(a.at.x - 400)).toBeLessThanOrEqual(400);
      expect(shown.filter((b) => gap(a.at, b.at) < 22)).toEqual([a]);
    }
    await bench.keys('q');
    await bench.drag([
      [-0.1, 2.5, 0],
      [0.9, -0.5, 0],
    ]);
    expect(chosen(bench)).toHaveLength(4 * 25);
  });
});

describe('the gizmo', () => {
  test('moves a lamp on the grid, by keys too, each as one undo step', async () => {
    const bench = await holding(POINT);
    await bench.pull('move X', 102, 30);
    await bench.keys('g', 'y', '-', '1', 'Enter', 'ArrowRight');
    expect(light(bench)).toEqual({ ...POINT, position: [-0.95, 0, 0] });
    expect(bench.steps).toEqual(['Move point light', 'Move point light', 'Nudge point light']);
  });

  test('turns several lights about their middle, and scales their ranges', async () => {
    const bench = lit([{ ...POINT, position: [-1, 2, 0] }, SPOT, SUN]);
    await bench.toolbox.bench.chooseOthers([0, 1, 2].map((i) => ['lights', i]));
    await bench.keys('r', 'z', '9', '0', 'Enter', 's', '2', 'Enter');
    expect(bench.edited.written.lights).toEqual([
      { ...POINT, position: [0, 0, 0], range: 3 },
      { ...SPOT, position: [0, 4, 0], direction: [1, 0, 0], range: 4 },
      { ...SUN, direction: [0.70711, -0.70711, 0] },
    ]);
    expect(bench.steps).toEqual(['Turn 3 lights', 'Scale 3 lights']);
  });

  test('duplicates with Alt and chooses the copy; Escape leaves none', async () => {
    const bench = lit([POINT, SPOT]);
    await bench.click(POINT.position);
    await bench.hold(['move X', [0, 1, 0]], { alt: true });
    await bench.keys('Escape');
    await bench.release();
    expect([bench.edited.written.lights, chosen(bench)]).toEqual([[POINT, SPOT], [0]]);
    await bench.pull('move X', 100, 0, { alt: true });
    expect(bench.edited.written.lights).toEqual([POINT, SPOT, { ...POINT, position: [-1, 1, 0] }]);
    expect([chosen(bench), bench.steps]).toEqual([[2], ['Duplicate point light']]);
  });

  test('F frames what a lamp reaches', async () => {
    const bench = await holding(POINT);
    await bench.keys('f');
    expect(bench.sight.pose.target).toEqual(POINT.position);
    expect(bench.pixelOf([-2, 2.5, 0]).y).toBeGreaterThan(0);
  });
});

describe('handles', () => {
  test('set a range; one that is missing or too long for the view has its handle in sight', async () => {
    const ranges = [];
    for (const range of [1.5, undefined, 228]) {
      const bench = await holding({ ...POINT, position: [0, 0, 0], range });
      const { x } = bench.pixelOf('range');
      await bench.pull('range', (400 - x) / 3, 0);
      ranges.push(light(bench).range);
    }
    expect(ranges).toEqual([1, 1.5, 150]);
  });

  test("set a spot's cone, and aim it at the surface under the pointer", async () => {
    const bench = await holding(SPOT);
    const side = Math.sign(bench.pixelOf('cone').x - bench.pixelOf(SPOT.position).x);
    await bench.drag(['cone', [1 + side, 1, 0]]);
    expect(light(bench).angle).toBe(45);
    await bench.click('cone');
    await bench.keys('2', '0', 'Enter');
    await bench.drag(['aim', [-2, -1.5, 0]]);
    // That is the floor's front face.
    const way = [-3, -3.5, 3];
    expect(light(bench)).toEqual({
      ...SPOT,
      angle: 20,
      direction: near(way.map((x) => x / Math.hypot(...way))),
    });
    expect(bench.steps).toEqual(['Set the cone', 'Set the cone', 'Aim spot light']);
  });

  test.each([FRONT, TOP, OBLIQUE])('a sun follows the pointer over its dome', async (pose) => {
    const bench = await holding(SUN, pose);
    expect(bench.handles()).toEqual(['sun']);
    await bench.drag(['sun', { x: 330, y: 200 }]);
    expect(gap(bench.pixelOf('sun'), { x: 330, y: 200 })).toBeLessThan(3);
    await bench.click('sun');
    await bench.keys('1', '0', 'Enter', 'g');
    expect(bearingOf(light(bench).direction.map((x) => -x)).elevation).toBeCloseTo(10, 2);
    expect(bench.steps).toEqual(['Turn sun', 'Turn sun']);
    expect(bench.said).toEqual([expect.stringContaining('no place')]);
  });

  test('a sun whose place a timed sky has taken has no icon or handle', async () => {
    const lights = [{ ...SUN, direction: [1, -1, 0], illuminance: 5 }, SUN];
    const bench = workbench({ ...FLOOR, lights, sky: { type: 'physical', time: 9 } });
    await bench.toolbox.bench.chooseOthers([['lights', 1]]);
    expect([icons(bench).map(({ at }) => at.x < 400), bench.handles()]).toEqual([[true], []]);
  });

  test('past the rim, a sun goes round to the far side', async () => {
    const bench = await holding({ type: 'sun', direction: [-1, 0, -1] });
    await bench.drag(['sun', { x: 400 + 1.5 * 204, y: 300 }]);
    expect(light(bench).direction).toEqual(near([-0.5, 0, Math.sqrt(0.75)]));
  });
});

describe('a fog volume', () => {
  const VOLUME = { shape: 'Ellipsoid', size: [2, 1, 2], position: [0, 1, 0] };

  test('is sized by its faces, and turned and scaled by its transform', async () => {
    const bench = workbench({ ...FLOOR, fogVolumes: [VOLUME] });
    await bench.click(VOLUME.position);
    await bench.drag([
      [-1, 1, 0],
      [-2, 1, 0],
    ]);
    await bench.keys('r', 'z', '3', '0', 'Enter', 's', '2', 'Enter');
    expect(bench.edited.written.fogVolumes).toEqual([
      { ...VOLUME, size: [3, 1, 2], position: [-0.5, 1, 0], rotation: [0, 0, 30], scale: 2 },
    ]);
    expect(bench.steps).toEqual(['Set the width', 'Turn fog volume', 'Scale fog volume']);
  });

  test('has no icon and no handles while it is hidden', async () => {
    const bench = workbench({ ...FLOOR, fogVolumes: [{ ...VOLUME, hidden: true }] });
    await bench.toolbox.bench.chooseOthers([['fogVolumes', 0]]);
    expect([icons(bench), bench.handles()]).toEqual([[], []]);
  });
});

test.each([0.01, 1, 100])('at a scale of %d, a new lamp or fog shows', async (scale) => {
  const floor = { id: 1, creation: 'floor', position: [0, -0.5 * scale, 0], scale };
  const pose = { ...OBLIQUE, position: OBLIQUE.position.map((x) => x * scale) };
  const { toolbox } = workbench({ ...FLOOR, placements: [floor] }, pose);
  const spot = lightSchema.parse(await newLamp(toolbox.bench, 'spot', 50));
  expect([spot.position, spot.direction]).toEqual([
    [0, scale, 0],
    [0, -1, 0],
  ]);
  const nits = spot.intensity / scale ** 2 / Math.PI;
  expect([nits, spot.range]).toEqual([expect.closeTo(100, -1), 4 * scale]);
  const { size, density } = fogVolumeSchema.parse(await newFogVolume(toolbox.bench));
  expect(size[0] * density).toBeCloseTo(1.8);
});
