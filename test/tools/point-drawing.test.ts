import { describe, expect, test } from 'vitest';

import { BLOCK, EMPTY, near, solid, using } from '../support/sculpting';
import { FRONT, OBLIQUE, TOP, workbench } from '../support/workbench';

describe('drawing point by point', () => {
  const clicks = async (bench, places) => {
    for (const place of places) await bench.click(place);
  };

  test('an outline on the ground is extruded, and its first point closes it', async () => {
    const bench = using({ tool: 'draw', drawing: 'extrude' }, EMPTY, OBLIQUE);
    await clicks(bench, [
      [0, 0, 0],
      [2, 0, 0],
      [3, 0, 3],
    ]);
    await bench.keys('Backspace');
    await clicks(bench, [
      [2, 0, -1],
      [0, 0, -1],
      [0, 0, 0],
    ]);
    expect(bench.queries.creationBounds('extrude')).toEqual({
      min: near([0, 0, -1]),
      max: near([2, 0.5, 0]),
    });
    expect([bench.shapes()[0].profile.length, bench.steps]).toEqual([4, ['Add extrude']]);
  });

  test('Undo takes back one point, and cancels the drawing only at its first', async () => {
    const bench = using({ tool: 'draw', drawing: 'path' }, EMPTY, OBLIQUE);
    await clicks(bench, [
      [0, 0, 0],
      [2, 0, 0],
      [3, 0, 3],
    ]);
    await bench.keys('CmdOrCtrl+Z');
    expect(bench.shapes()[0].points).toHaveLength(2);
    await bench.keys('CmdOrCtrl+Z', 'CmdOrCtrl+Z');
    expect([bench.edited.gesture, bench.steps]).toEqual([undefined, []]);
  });

  test('a turned outline is closed along its axis', async () => {
    const bench = using({ tool: 'draw', drawing: 'revolve' }, EMPTY, OBLIQUE);
    const beside = (r, y) => [(r * 7) / Math.hypot(5, 7), y, (r * -5) / Math.hypot(5, 7)];
    await clicks(bench, [beside(0, 0), beside(1, 0), beside(0.5, 2)]);
    await bench.keys('Enter');
    expect(bench.shapes()[0].profile).toEqual([
      [0, 0],
      [1, 0],
      [0.5, 2],
      [0, 2],
    ]);
  });

  test('points that enclose nothing make nothing', async () => {
    const bench = using({ tool: 'draw', drawing: 'extrude' }, EMPTY, TOP);
    await clicks(bench, [
      [0, 0, 0],
      [1, 0, 0],
      [2, 0, 0],
    ]);
    await bench.keys('Enter');
    expect([bench.steps, bench.said.length, bench.edited.gesture]).toEqual([[], 1, undefined]);
  });

  test('a double click ends a path, whose points can then be edited', async () => {
    const bench = using({ tool: 'draw', brushRadius: 10 }, BLOCK);
    const points = () => bench.shapes()[1].points;
    await bench.click([1, 1, 1]);
    await bench.doubleClick([3, 1, 1]);
    expect([points(), bench.entered]).toEqual([
      [
        [1, 1, 1, 0.1],
        [3, 1, 1, 0.1],
      ],
      1,
    ]);

    await bench.pull('point 2', 0, -200);
    await bench.pull('radius', -20, 0);
    await bench.pull('move X', 50, 0);
    expect(points()[1]).toEqual([3.5, -1, 1, 0.3]);
    await bench.click('new point 2');
    expect(points()[1]).toEqual([2.25, 0, 1, 0.2]);
    expect(await bench.keys('Delete')).toEqual([true]);
    await bench.click('point 2', { alt: true });
    await bench.keys('Delete');
    expect([points(), bench.said]).toEqual([[[1, 1, 1, 0.1]], ['A path needs a point.']]);
    await bench.keys('i', 'ArrowRight');
    expect(points()[1]).toEqual([1.05, 1.2, 1, 0.1]);
  });

  test("a profile's corner stays in its plane, and on its side of the axis", async () => {
    const bench = workbench(
      solid({
        shape: 'revolve',
        profile: [
          [0, 0],
          [2, 0],
          [1, 2],
        ],
      }),
      OBLIQUE,
    );
    await bench.select([], [{ creation: 'lump', path: ['shapes', 0] }]);
    await bench.drag(['point 3', [-1, 1.5, 0]]);
    expect(bench.shapes()[0].profile[2]).toEqual([0, 1.5]);
    await bench.keys('j', 'Delete');
    expect(bench.said).toEqual(['A profile needs three corners.']);
  });

  test('holes are moved whole or by the point, rounded, and removed', async () => {
    // prettier-ignore
    const [profile, hole] = [[[-3, -2], [3, -2], [3, 3], [-3, 3]], [[-2.5, 1], [-1, 1], [-2.5, 2.5, 0.1]]];
    const bench = workbench(solid({ shape: 'extrude', profile, holes: [hole], depth: 1 }), FRONT);
    const holes = () => bench.shapes()[0].holes;
    await bench.select([], [{ creation: 'lump', path: ['shapes', 0] }]);
    await bench.pull('hole 1 middle', 0, -200);
    await bench.pull('hole 1 point 2', 0, -50);
    await bench.pull('radius', -20, 0);
    // prettier-ignore
    expect(holes()).toEqual([[[-2.5, -1], [-1, -1.5, 0.2], [-2.5, 0.5, 0.1]]]);
    await bench.keys('i');
    expect(holes()[0][2]).toEqual([-1.75, -0.5]);
    await bench.keys('j', 'j', 'ArrowLeft');
    expect(bench.shapes()[0].profile[0]).toEqual([-3.05, -2]);
    await bench.click('hole 1 point 3', { alt: true });
    await bench.click('hole 1 point 1', { alt: true });
    expect([holes(), bench.steps.at(-1)]).toEqual([undefined, 'Remove a hole']);
  });
});
