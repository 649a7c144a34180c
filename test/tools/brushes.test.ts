import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { simplified, strayOf, TOLERANCE } from '../../src/renderer/tools/sculpt/simplify';
import { splineThrough } from '../../src/shared/field/parts/spline';
import { BLOCK, near, solid, using } from '../support/sculpting';

describe('brushes', () => {
  test('a straight stroke is one path of two points, in a group that mirrors it', async () => {
    const bench = using({ tool: 'brush', brushRadius: 10 }, BLOCK);
    await bench.keys('y');
    await bench.drag([
      [0.5, -1, 1],
      [0.5, 0, 1],
      [0.5, 1, 1],
    ]);
    expect(bench.shapes().slice(1)).toEqual([
      {
        shapes: [
          {
            shape: 'path',
            points: [
              [0.5, -1, 1, 0.1],
              [0.5, 1, 1, 0.1],
            ],
          },
        ],
        modifiers: [{ op: 'mirror', axis: 'x' }],
        material: 'clay',
        smooth: 0.05,
      },
    ]);
    expect([bench.entered, bench.steps]).toEqual([1, ['Add a stroke']]);
  });

  test('symmetry in Y is about the middle of a solid that stands on the ground', async () => {
    const standing = solid({ shape: 'box', size: [4, 4, 2], position: [0, 2, 0] });
    const bench = using(
      { tool: 'brush', brushRadius: 10, brushSoftness: 0, symmetry: ['y'] },
      standing,
    );
    await bench.drag([-1, 0, 1].map((x) => [x, 0.5, 1]));
    const rays = [-0.5, 0.5, 2, 3.5].map((y) => ({ origin: [0, y, 9], direction: [0, 0, -1] }));
    const depths = bench.queries.cast(rays, {}).map((hit) => hit?.position[2]);
    expect(depths).toEqual([undefined, ...near([1.1, 1, 1.1])]);
  });

  test.each([
    [undefined, []],
    ['#ff8800', [expect.stringContaining('hides the paint')]],
  ])('paint on a copy coloured %s says whether it is hidden', async (color, said) => {
    const bench = using({ tool: 'brush' }, solid({ shape: 'box', size: [4, 4, 2] }, { color }));
    await bench.keys('4');
    await bench.drag([-1, 0, 1].map((x) => [x, 0, 1]));
    expect([bench.steps, bench.said]).toEqual([['Paint a stroke'], said]);
  });

  test.each([{}, { ctrl: true }])('scribbling neither climbs nor digs, with %o', async (keys) => {
    const bench = using({ tool: 'brush' }, BLOCK);
    await bench.drag(
      Array.from({ length: 12 }, (_, i) => [i % 2, 0.02 * i, 1]),
      keys,
    );
    const [{ points, blend }] = bench.shapes().slice(1);
    expect(blend).toBe(keys.ctrl ? 'subtract' : undefined);
    expect(new Set(points.map((point) => point[2]))).toEqual(new Set([1]));
  });

  test("past the solid's edge it goes on through the air", async () => {
    const bench = using({ tool: 'brush' }, BLOCK);
    await bench.drag([
      [1.5, 1, 1],
      [3, 1, 1],
      [3, -1, 1],
      [1.5, -1, 1],
    ]);
    const { points, curve } = bench.shapes()[1];
    expect(Math.max(...points.map(([x]) => x))).toBeCloseTo(3, 1);
    expect([points.every((point) => point[2] === 1), curve, points.length < 16]).toEqual([
      true,
      true,
      true,
    ]);
  });

  test("a pen's pressure sets the radius, unless that is turned off", async () => {
    const bench = using({ tool: 'brush', brushRadius: 20 }, BLOCK);
    const radii = async (y) => {
      await bench.drag([0, 1].map((x) => ({ ...bench.pixelOf([x, y, 1]), pressure: x })));
      return bench
        .shapes()
        .at(-1)
        .points.map((point) => point[3]);
    };
    expect(await radii(1)).toEqual([0.03, 0.2]);
    bench.toolbox.adjust({ pressure: false });
    expect(await radii(-1)).toEqual([0.2, 0.2]);
  });

  test('while sculpting, a drag from beside the solid orbits', async () => {
    const bench = using({ tool: 'brush' }, BLOCK);
    await bench.click([0, 0, 1]);
    await bench.pull([3, 0, 0], 40, 0);
    expect([bench.steps.length, bench.sight.pose.position[0] < 0]).toEqual([1, true]);
  });

  test('the curve through a simplified stroke passes near every sample', () => {
    const turn = fc.integer({ min: -60, max: 60 }).map((n) => n / 100);
    fc.assert(
      fc.property(
        fc.array(fc.tuple(turn, turn), { minLength: 1, maxLength: 80, size: 'max' }),
        (turns) => {
          let [x, y, heading] = [0, 0, 0];
          const samples = turns.map(([bend, swell]) => {
            heading += bend;
            [x, y] = [x + 0.3 * Math.cos(heading), y + 0.3 * Math.sin(heading)];
            return { centre: [x, y, 0], radius: 0.8 + swell / 3 };
          });
          const kept = simplified(samples);
          expect([kept[0], kept.at(-1)]).toEqual([samples[0], samples.at(-1)]);
          const curve = splineThrough(kept);
          expect(Math.max(...samples.map((sample) => strayOf(sample, curve)))).toBeLessThanOrEqual(
            TOLERANCE,
          );
        },
      ),
      { seed: 11, numRuns: 60 },
    );
  });
});
