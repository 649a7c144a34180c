import { describe, expect, test } from 'vitest';

import { colorName } from '../../src/renderer/tools/sculpt/finish';
import { wiresOf } from '../../src/renderer/tools/scene/wires';
import { PLACEABLE_SHAPES, starterSizes } from '../../src/renderer/tools/sculpt/starters';
import { namesOf, SHAPES } from '../../src/shared/field/registry';
import { affineOf, mapDirection } from '../../src/shared/geometry/affine';
import { distances } from '../support/field';
import { BLOCK, EMPTY, near, solid, using } from '../support/sculpting';
import { BENCH_SHAPES, OBLIQUE, TOP, workbench } from '../support/workbench';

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
