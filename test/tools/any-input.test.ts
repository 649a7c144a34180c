import fc from 'fast-check';
import { expect, test } from 'vitest';

import { KEY_TABLE } from '../../src/renderer/tools/key-table';
import { DRAWINGS } from '../../src/renderer/tools/settings';
import { BENCH_SHAPES, FRONT, OBLIQUE, TOP, workbench } from '../support/workbench';

const WORLD = {
  creations: {
    lump: {
      cell: 0.05,
      shapes: [
        { shape: 'box', size: [3, 3, 3] },
        {
          shapes: [{ shape: 'torus', radius: 1, tube: 0.4 }],
          position: [0, 1.5, 0],
          blend: 'subtract',
        },
        {
          shape: 'path',
          points: [
            [-1, 0, 1.5, 0.3],
            [1, 1, 1.5, 0.2],
          ],
        },
      ],
    },
  },
  placements: [
    { id: 1, creation: 'lump' },
    {
      id: 2,
      creation: 'lump',
      parent: 1,
      position: [3, 0, 0],
      rotation: [10, 20, 30],
      scale: [-0.5, 0.3, 0.5],
    },
  ],
  lights: [
    { type: 'sun', direction: [0, -1, 0] },
    { type: 'point', position: [-2, 2, 0], intensity: 0 },
    { type: 'spot', position: [0, 0, 3], direction: [0, 0, -1], intensity: 9, range: 1e6 },
  ],
  fogVolumes: [{ scale: [1, -2, 1] }],
  cameras: {
    eye: {
      position: [0, 2.5, 0],
      move: {
        type: 'path',
        points: [
          [-2, -2, 2],
          [2, -2, 0],
        ],
      },
    },
  },
  screens: { pad: { type: 'pane', pointer: true, position: [-3, -1, 1] } },
  openings: { door: { type: 'portal', to: 'door', parent: 2, rotation: [0, 40, 0] } },
};

const FIXTURES = [...[0, 1, 2].map((i) => ['lights', i]), ['fogVolumes', 0]];
const VIEWS = [
  ['cameras', 'eye'],
  ['screens', 'pad'],
  ['openings', 'door'],
];

/** What the tools say when there is nothing to do. Anything else is a refusal, or a fault. */
const ADVICE = /^(There is no|Select something|These points|A path needs|A profile needs)/;

const KEYS = [
  ...Object.values(KEY_TABLE).map(({ keys }) => keys[0]),
  ...['Delete', 'Backspace', 'Z', '0', '.', 'Enter', 'W', 'J'],
];
const pixel = fc.record({
  x: fc.integer({ min: 150, max: 750 }),
  y: fc.integer({ min: 50, max: 500 }),
});
const rarely = fc.constantFrom(false, false, false, false, true);
const held = fc.record({ shift: rarely, ctrl: rarely, alt: rarely });

const act = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constant('keys'), fc.constantFrom(...KEYS)) },
  { weight: 3, arbitrary: fc.tuple(fc.constant('click'), pixel, held) },
  { weight: 2, arbitrary: fc.tuple(fc.constantFrom('drag', 'hold'), fc.tuple(pixel, pixel), held) },
  { weight: 3, arbitrary: fc.tuple(fc.constant('handle'), fc.nat(), pixel, held) },
  fc.tuple(fc.constant('choose'), fc.subarray(FIXTURES, { minLength: 1, maxLength: 2 })),
  fc.tuple(fc.constant('choose'), fc.subarray(VIEWS, { minLength: 1, maxLength: 2 })),
  fc.tuple(fc.constantFrom('hover', 'doubleClick', 'release'), pixel),
  fc.tuple(
    fc.constant('adjust'),
    fc.record({
      tool: fc.constantFrom('shape', 'draw'),
      shape: fc.constantFrom(...BENCH_SHAPES),
      drawing: fc.constantFrom(...DRAWINGS),
    }),
  ),
);

async function perform(bench, [name, ...args]) {
  if (name === 'adjust') bench.toolbox.adjust(args[0]);
  else if (name === 'choose') {
    bench.toolbox.adjust({ tool: 'move' });
    await bench.settle();
    await bench.toolbox.bench.chooseOthers(args[0]);
  } else if (name !== 'handle') await bench[name](...args);
  else if (bench.handles().length > 0) {
    const handle = bench.toolbox.overlay().handles[args[0] % bench.handles().length];
    const [mark] = handle.marks;
    const at = mark?.at ?? mark?.runs[0]?.[0];
    if (at) await bench.drag([at, args[1]], args[2]);
  }
  await bench.settle();
}

test('whatever is pressed, no edit is refused, the overlay is drawable, and all of it undoes', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(FRONT, TOP, OBLIQUE),
      fc.array(act, { minLength: 40, maxLength: 40 }),
      async (pose, acts) => {
        const bench = workbench(WORLD, pose);
        const first = bench.edited.written;
        for (const each of acts) {
          await perform(bench, each);
          // JSON writes null for a number that is not finite.
          expect(JSON.stringify([bench.toolbox.overlay(), bench.sight.pose])).not.toContain('null');
        }
        bench.toolbox.interrupt();
        await bench.release();
        expect(bench.said.filter((text) => !ADVICE.test(text))).toEqual([]);
        expect(bench.edited.gesture).toBeUndefined();
        while (bench.edited.undo());
        expect(bench.edited.written).toEqual(first);
      },
    ),
    { seed: 21, numRuns: Number(process.env.KILN_RANDOM_SCRIPTS ?? 40) },
  );
});
