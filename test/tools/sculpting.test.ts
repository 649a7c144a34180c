import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { colorName } from '../../src/renderer/tools/sculpt/finish';
import { simplified, strayOf, TOLERANCE } from '../../src/renderer/tools/sculpt/simplify';
import { wiresOf } from '../../src/renderer/tools/scene/wires';
import { PLACEABLE_SHAPES, starterSizes } from '../../src/renderer/tools/sculpt/starters';
import { splineThrough } from '../../src/shared/field/parts/spline';
import { namesOf, SHAPES } from '../../src/shared/field/registry';
import { affineOf, mapDirection } from '../../src/shared/geometry/affine';
import { distances } from '../support/field';
import { BENCH_SHAPES, FRONT, OBLIQUE, TOP, workbench } from '../support/workbench';

const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));
const EMPTY = { creations: {} };
const solid = (node, placement = {}) => ({
  materials: { clay: { color: '#cc7a4e' } },
  creations: { lump: { cell: 0.05, shapes: [{ ...node, material: 'clay' }] } },
  placements: [{ id: 1, creation: 'lump', ...placement }],
});
const BLOCK = solid({ shape: 'box', size: [4, 4, 2] });

function using(settings, world, pose = FRONT) {
  const bench = workbench(world, pose);
  bench.toolbox.adjust(settings);
  return bench;
}

describe('placing shapes', () => {
  test.each([
    [
      { blend: 'subtract', edge: 'stairs', edgeSteps: 5, shapeSoftness: 0.5 },
      { blend: 'subtract', smooth: 0.25, edge: 'stairs', edgeSteps: 5 },
    ],
    [
      { blend: 'union', effect: 'emboss' },
      { blend: 'emboss', blendDepth: 0.1 },
    ],
    [
      { blend: 'subtract', effect: 'emboss' },
      { blend: 'emboss', blendDepth: -0.1 },
    ],
    [
      { blend: 'subtract', effect: 'groove', blendWidth: 0.4 },
      { blend: 'groove', blendWidth: 0.2, blendDepth: 0.1 },
    ],
    [{ blend: 'subtract', effect: 'pipe', edge: 'chamfer' }, { blend: 'subtract' }],
  ])(
    'with %j it is centred on the surface, and writes only what counts',
    async (settings, keys) => {
      const bench = using({ tool: 'shape', shape: 'sphere', ...settings }, BLOCK);
      await bench.hold([
        [0, 0, 1],
        [0.3, 0, 1],
        [0.5, 0, 1],
      ]);
      await bench.release();
      expect(bench.edited.written.creations.lump.shapes[1]).toEqual({
        shape: 'sphere',
        radius: 0.5,
        position: near([0, 0, 1]),
        ...keys,
      });
    },
  );

  test('the palette has every shape that needs no file chosen', () => {
    expect(PLACEABLE_SHAPES).toEqual([...namesOf(SHAPES.filter((shape) => !shape.file)), 'text']);
  });

  test.each([0.01, 1, 100])(
    'on empty ground it starts a creation, at a scale of %d',
    async (scale) => {
      const bench = using({ tool: 'shape', shape: 'cylinder' }, EMPTY, {
        ...TOP,
        position: [0, 10 * scale, 0],
      });
      await bench.pull([scale, 0, 2 * scale], 51, 0);
      expect(bench.edited.written).toEqual({
        kiln: 1,
        creations: {
          cylinder: {
            cell: scale / 100,
            shapes: [
              { shape: 'cylinder', radius: scale / 2, height: scale, position: [0, scale / 2, 0] },
            ],
          },
        },
        placements: [{ id: 1, creation: 'cylinder', position: [scale, 0, 2 * scale] }],
      });
      expect([bench.entered, bench.steps]).toEqual([1, ['Add cylinder']]);
      expect(bench.edited.selection.nodes).toEqual([{ creation: 'cylinder', path: ['shapes', 0] }]);
    },
  );

  test('a cut on a bake group goes into that group, and cuts it where it was clicked', async () => {
    const node = { shape: 'box', size: [2, 2, 1], scale: 2, rotation: [0, 0, 90], bake: {} };
    const cuts = [node, { ...node, bake: undefined }].map(async (each) => {
      const bench = workbench(solid(each));
      for (const x of [1, -1]) {
        bench.toolbox.adjust({ tool: 'shape', shape: 'sphere', blend: 'subtract' });
        await bench.click([x, 0.5, 1]);
      }
      const rays = [1, -1].map((x) => ({ origin: [x, 0.5, 9], direction: [0, 0, -1] }));
      const depths = bench.queries.cast(rays, {}).map(({ position }) => position[2]);
      return { depths, shapes: bench.shapes() };
    });
    const [apart, joined] = await Promise.all(cuts);
    expect(Math.max(...joined.depths)).toBeLessThan(0.9);
    expect(apart.depths).toEqual(near(joined.depths, 4));
    expect(apart.shapes).toMatchObject([{ name: 'box', bake: {}, shapes: { length: 3 } }]);
  });

  test('a text stands upright on a wall, and reads from outside', async () => {
    const bench = using({ tool: 'shape', shape: 'text' }, BLOCK);
    await bench.click([1, 1, 1]);
    expect(bench.shapes()[1]).toMatchObject({ shape: 'text', text: 'Text' });
    expect(bench.shapes()[1].rotation).toBeUndefined();
  });

  test.each(BENCH_SHAPES)('a %s changes the solid where it is clicked', async (shape) => {
    const bench = using({ tool: 'shape', shape }, BLOCK);
    await bench.click([1, 1, 1]);
    const rays = [0.02, 0.3].map((x) => ({ origin: [1 - x, 0.98, 9], direction: [0, 0, -1] }));
    expect(bench.queries.cast(rays, {}).map(({ node }) => node)).toContainEqual(['shapes', 1]);
    expect([bench.said, bench.handles().length > 0]).toEqual([[], true]);
  });

  test.each(
    PLACEABLE_SHAPES.slice(
      PLACEABLE_SHAPES.indexOf('roundcone'),
      PLACEABLE_SHAPES.indexOf('gyroid'),
    ),
  )('the wire form of a %s lies on its surface', (shape) => {
    const node = { shape, ...starterSizes(shape, 1) };
    const gaps = distances([node], wiresOf(node).flat()).map(Math.abs);
    expect([gaps.length > 8, Math.max(...gaps)]).toEqual([true, expect.closeTo(0, 4)]);
  });

  test('a thread that carves has a clearance', async () => {
    const bench = using({ tool: 'shape', shape: 'thread', blend: 'subtract' }, BLOCK);
    await bench.click([1, 1, 1]);
    expect(bench.shapes()[1].clearance).toBeGreaterThan(0);
  });

  test("it is aligned to the surface, in the creation's frame, and takes its material", async () => {
    const placement = { position: [1, 0, 0], rotation: [0, 90, 0], scale: 2 };
    const bench = using(
      { tool: 'shape', shape: 'cone' },
      solid({ shape: 'sphere', radius: 1 }, placement),
    );
    await bench.click([1, 1.2, 1.6]);
    const node = bench.shapes()[1];
    expect(node).toMatchObject({ radius: 0.2, material: 'clay' });
    expect(mapDirection(affineOf(node), [0, 1, 0])).toEqual(near([-0.8, 0.6, 0]));
    expect(node.position).toEqual(near([-0.8 * 1.16, 0.6 * 1.16, 0]));
  });

  test("a cutter is centred on the surface, and drawn to the creation's middle", async () => {
    const bench = using({ tool: 'shape', shape: 'sphere', shapeSoftness: 0.5 }, BLOCK);
    await bench.keys('2');
    await bench.hold([[0.07, 1.01, 1]]);
    await bench.keys(...'60 cm', 'Enter');
    await bench.release();
    const cutter = {
      shape: 'sphere',
      radius: 0.3,
      position: [0, 1, 1],
      blend: 'subtract',
      smooth: 0.15,
    };
    expect(bench.shapes().slice(1)).toEqual([cutter]);
  });

  test('with symmetry it has a twin, which follows it', async () => {
    const bench = using({ tool: 'shape', shape: 'sphere', blend: 'subtract' }, BLOCK);
    await bench.keys('y');
    await bench.click([1, 0, 1]);
    await bench.keys(...'gx0.5', 'Enter');
    const rays = [-1.5, -1, 1, 1.5].map((x) => ({ origin: [x, 0, 9], direction: [0, 0, -1] }));
    const depths = bench.queries.cast(rays, {}).map(({ position }) => position[2]);
    expect(depths).toEqual(near([0.6, 1, 1, 0.6]));
  });

  test('a colour becomes one material, in the same undo step', async () => {
    const bench = workbench({ creations: { lump: { shapes: [{ shape: 'sphere', radius: 2 }] } } });
    const before = bench.edited.written;
    for (const x of [-1, 1]) {
      await bench.keys('4');
      await bench.click([x, 0, 0]);
    }
    expect(bench.edited.written.materials).toEqual({ blue: { color: '#2f6fd0' } });
    expect(bench.shapes().map(({ material }) => material)).toEqual([undefined, 'blue', 'blue']);
    for (let i = 0; i < 2; i++) bench.edited.undo();
    expect(bench.edited.written).toEqual(before);
    expect(['#d23b32', '#7a4a20', '#808080'].map(colorName)).toEqual(['red', 'brown', 'grey']);
  });

  test.each([
    ['a locked placement', { locked: true }, {}],
    ['any placement with Shift', {}, { shift: true }],
  ])('%s is ground for a new creation', async (_, placement, keys) => {
    const bench = using(
      { tool: 'shape' },
      solid({ shape: 'box', size: [4, 2, 4] }, placement),
      TOP,
    );
    await bench.click([1, 1, 1], keys);
    expect(bench.placement(2)).toEqual({ id: 2, creation: 'box', position: [1, 1, 1] });
    expect(bench.shapes('lump')).toHaveLength(1);
  });

  test('carving the ground says why it does nothing, and Escape leaves no trace', async () => {
    const bench = using({ tool: 'shape', blend: 'subtract' }, EMPTY, OBLIQUE);
    await bench.click([0, 0, 0]);
    expect(bench.said).toEqual([expect.stringContaining('nothing here')]);
    await bench.keys('1');
    await bench.hold([
      [0, 0, 0],
      [1, 0, 0],
    ]);
    await bench.keys('Escape');
    await bench.release();
    expect([bench.edited.written, bench.entered]).toEqual([{ kiln: 1, ...EMPTY }, undefined]);
  });

  test('Enter places it in the middle of the view', async () => {
    const bench = workbench(EMPTY, OBLIQUE);
    await bench.keys('a', 'Enter');
    expect(bench.steps).toEqual(['Add box']);
  });
});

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
