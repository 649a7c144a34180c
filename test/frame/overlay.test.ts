import { existsSync, mkdirSync, readFileSync } from 'node:fs';

import { decode } from 'fast-png';
import { expect, test } from 'vitest';

import { layBadges, MOST_BADGES } from '../../src/renderer/frame/diagnostics/badges';
import { linearOfStored, luminanceOf, storedOfLinear } from '../../src/shared/document/color';
import { box } from '../support/diagnosis';
import { colorAt, differingPixels, openView } from '../support/view';

const SIZE = { width: 128, height: 64 };

/** A blue wall behind two green cubes. The left one's collider stands out towards the eye. */
const WORLD = {
  materials: { green: { color: '#3a3' }, blue: { color: '#35d' } },
  creations: {
    wall: { cell: 0.5, shapes: [box([20, 10, 1], [0, 0, -3], { material: 'blue' })] },
    wrong: {
      cell: 0.1,
      shapes: [box([1, 1, 1], [-1.5, 0, 0], { material: 'green' })],
      colliders: [box([1, 1, 1.3], [-1.5, 0, 0.15])],
    },
    right: {
      cell: 0.1,
      shapes: [box([1, 1, 1], [1.5, 0, 0], { material: 'green' })],
      colliders: [box([1, 1, 1], [1.5, 0, 0])],
    },
  },
  sky: { type: 'uniform', luminance: 100 },
  cameras: { main: { position: [0, 0, 6], target: [0, 0, 0], fov: 30 } },
};

async function open() {
  const view = await openView(WORLD, SIZE);
  await view.run('world.quality low');
  return view;
}

const chromaOf = (color) => Math.max(...color) - Math.min(...color);
const levelOf = (color) =>
  255 * storedOfLinear(luminanceOf(color.map((byte) => linearOfStored(byte / 255))));
const passesOf = async (viewer) => (await viewer.measure(1))[0].passes.map(({ label }) => label);

test('the overlay adds its passes after the picture, and leaves nothing in history', async () => {
  const { viewer, run } = await open();
  const plain = await passesOf(viewer);
  const afterOrbit = async (view) => {
    await run(`world.debug-view ${view}; view.camera set [0, 0, 6]`);
    await viewer.capture();
    let shown;
    for (const x of [0.1, 0.2]) {
      viewer.change({ pose: { ...viewer.state().pose, position: [x, 0, 6] } });
      shown = await viewer.captureNext();
    }
    await run('world.debug-view off');
    return [shown, await viewer.captureNext()];
  };
  const [[marked, after], [unmarked, never]] = [
    await afterOrbit('colliders'),
    await afterOrbit('off'),
  ];
  expect(differingPixels(marked, unmarked)).toBeGreaterThan(200);
  expect(differingPixels(after, never)).toBe(0);

  await viewer.capture();
  await run('world.debug-view colliders');
  await viewer.captureNext();
  expect(viewer.history().frames.at(-1).shaded).toBe(false);
  const overlaid = await passesOf(viewer);
  expect(overlaid.filter((label) => !label.startsWith('view/overlay/'))).toEqual(plain);
  expect(overlaid.length - plain.length).toBe(2);
});

test('a capture writes both pictures and the report, and focus keeps luminance', async () => {
  const { viewer, run, scratch } = await open();
  const plain = await viewer.capture();
  const read = (path) => {
    const { width, data } = decode(readFileSync(path));
    return { width, rgba: new Uint8Array(data) };
  };
  const shoot = (name, size = '') =>
    run(`world.screenshot ${JSON.stringify(scratch.path(name))} ${size}`);
  await run('world.debug-view colliders');
  const paths = await shoot('a.png');
  const [annotated, beauty] = [paths.path, paths.beauty].map(read);
  const { findings, picture } = JSON.parse(readFileSync(paths.report, 'utf8'));
  expect(differingPixels(beauty, plain)).toBe(0);
  expect(findings).toMatchObject([{ number: 1, creation: 'wrong', collider: 0 }]);
  expect(picture).toMatchObject({
    ...SIZE,
    focus: false,
    badges: [{ finding: 1, caption: '30 cm' }],
  });
  const [x, y] = picture.badges[0].anchor.map(Math.floor);
  expect(colorAt(annotated, x, y)).toEqual([0xff, 0x3b, 0x47]);

  await run('world.findings focus on');
  const focused = read((await shoot('b.png')).path);
  let [grey, kept] = [0, 0];
  for (let row = 0; row < SIZE.height; row++) {
    for (let column = 0; column < SIZE.width; column++) {
      const [before, marked, after] = [beauty, annotated, focused].map((each) =>
        colorAt(each, column, row),
      );
      if (marked.join() !== before.join()) continue;
      expect(Math.abs(levelOf(after) - levelOf(before))).toBeLessThanOrEqual(1);
      if (column > SIZE.width / 2) {
        expect(chromaOf(after)).toBe(0);
        grey += Number(chromaOf(before) > 40);
      }
      if (column > 20 && column < 36 && Math.abs(row - 32) < 8) {
        expect(after).toEqual(before);
        kept++;
      }
    }
  }
  expect(grey).toBeGreaterThan((SIZE.width * SIZE.height) / 4);
  expect(kept).toBeGreaterThan(10);

  mkdirSync(scratch.path('c.findings.json'));
  await expect(shoot('c.png', '64x32')).rejects.toThrow('c.findings.json: cannot be written');
  expect(['c.png', 'c.beauty.png'].filter((name) => existsSync(scratch.path(name)))).toEqual([]);
});

test('the overlay follows an edit, and the camera goes to a finding', async () => {
  const { viewer, run } = await open();
  await run('world.debug-view colliders');
  const { worst } = await run('world.findings go 1');
  const { report, badges, camera } = await viewer.captureEvidence();
  expect(report.findings).toHaveLength(1);
  expect(Math.abs(badges[0].anchor[0] - SIZE.width / 2)).toBeLessThan(10);
  expect(camera.position[2]).toBeGreaterThan(worst.position[2]);
  await expect(run('world.findings go 2')).rejects.toThrow('there is no finding 2');

  await run('world.set /creations/wrong collision "field"; world.isolate 1 2');
  const { annotated, beauty, report: after } = await viewer.captureEvidence();
  expect(after).toMatchObject({ findings: [], coverage: { examined: 2 } });
  expect(differingPixels(annotated, beauty)).toBe(0);
});

test('badges stand beside their witnesses and never on each other, and the rest overflow', () => {
  const sight = {
    pose: { position: [0, 0, 10], target: [0, 0, 0], fov: 40 },
    section: null,
    width: 800,
    height: 600,
  };
  const laid = (points) => {
    const findings = points.map((position, i) => ({
      number: i + 1,
      kind: 'stray',
      worst: { position, gap: 0.125 },
    }));
    return layBadges(findings, sight, 1);
  };
  const spread = laid([
    ...Array.from({ length: 30 }, (_, i) => [1.6 * (i % 6) - 4, Math.floor(i / 6) - 2, 0]),
    [0, 0, 11],
    [99, 0, 0],
  ]);
  expect(spread.badges.map(({ finding }) => finding)).toEqual(
    Array.from({ length: MOST_BADGES }, (_, i) => i + 1),
  );
  expect([spread.overflow.length, spread.outOfView]).toEqual([30 - MOST_BADGES, [31, 32]]);

  const { badges, overflow } = laid(Array.from({ length: 12 }, (_, i) => [4.7 + i / 200, 0, 0]));
  expect(overflow.length).toBeGreaterThan(5);
  expect(badges.length + overflow.length).toBe(12);
  for (const [
    i,
    {
      anchor,
      box: [left, top, width, height],
    },
  ] of badges.entries()) {
    const gaps = [
      Math.max(left - anchor[0], anchor[0] - left - width, 0),
      Math.max(top - anchor[1], anchor[1] - top - height, 0),
    ];
    expect(Math.hypot(...gaps)).toBeGreaterThan(4);
    expect(Math.hypot(...gaps)).toBeLessThan(20);
    expect(left + width).toBeLessThanOrEqual(sight.width);
    for (const {
      box: [x, y, w, h],
    } of badges.slice(0, i))
      expect(x >= left + width || left >= x + w || y >= top + height || top >= y + h).toBe(true);
  }
});
