import { expect, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import {
  copyInHand,
  changingKeys,
  previewAt,
  sheetOf,
} from '../../src/renderer/tools/motion/sheet';
import { newClip, newSlot } from '../../src/renderer/tools/places/new-parts';
import { withKey, withKeysMoved, withoutKeys } from '../../src/shared/document/motion/key-edits';
import { mapPoint } from '../../src/shared/geometry/affine';
import { Motion, riddenBy } from '../../src/shared/motion/motion';
import { motionPlanOf } from '../../src/shared/motion/plan';
import { towards } from '../support/rigs';
import { hostOf, workbench } from '../support/workbench';

const box = (rest) => ({ shape: 'box', size: [0.4, 0.4, 0.4], ...rest });
const slot = (name) => ['creations', 'arm', 'slots', name];
const ARM = {
  slots: { hand: { parent: 'elbow', pivot: [2, 0, 0] }, elbow: { pivot: [1, 0, 0] } },
  clips: { wave: { tracks: { elbow: towards({ rotation: [0, 0, 90] }) } } },
  shapes: [box(), box({ slot: 'hand', position: [2, 0, 0] })],
};
const near = (...values) => values.map((value) => expect.closeTo(value, 5));

async function posed(placement, playhead, clip, others = []) {
  const bench = workbench({
    creations: { arm: ARM },
    placements: [{ id: 1, creation: 'arm', ...placement }],
  });
  const tools = bench.toolbox.bench;
  await (others.length > 0 ? tools.chooseOthers(others) : bench.select([1]));
  const sheet = () => sheetOf(tools.work().document, copyInHand(tools.work(), others), clip);
  if (playhead !== undefined) tools.show({ preview: previewAt(sheet(), playhead) });
  /** Where the view draws a point that rides a slot. */
  const drawn = (point, name) => {
    const { time, audition } = bench.sight.preview;
    const at = new Motion(motionPlanOf(bench.edited.document)).at(time, { audition });
    return mapPoint(riddenBy(at.get(1), name).frame, point);
  };
  return Object.assign(bench, {
    sheet,
    drawn,
    tracks: () => bench.edited.written.creations.arm.clips.wave.tracks,
  });
}

test('a drag at a time writes a key along the own axes, which the view shows; it is one undo step', async () => {
  const bench = await posed({ rotation: [0, 0, 90], scale: 2 }, 1.5);
  await bench.pull('move X', 100, 0);
  expect(bench.placement(1)).toEqual({
    ...{ id: 1, creation: 'arm', rotation: [0, 0, 90], scale: 2 },
    motion: { keys: [{ time: 0 }, { time: 1.5, position: [0, -1, 0] }] },
  });
  // The key ends a loop, where the view would otherwise be at its start again.
  expect(bench.drawn([0, 0, 0])).toEqual(near(1, 0, 0));
  await bench.pull('move Y', 0, 50);
  expect(bench.placement(1).motion.keys[1]).toEqual({ time: 1.5, position: [0.5, -1, 0] });
  expect(bench.steps).toEqual(['Pose arm', 'Pose arm']);
  bench.toolbox.bench.show({ preview: null });
  await bench.pull('move X', 100, 0);
  expect(bench.placement(1).position).toEqual([1, 0, 0]);
});

test("a placement's keys are posed in their own time, and Escape leaves none", async () => {
  const bench = await posed(
    { motion: { keys: towards({ position: [2, 0, 0] }), speed: 2, offset: 0.1 } },
    0.5,
  );
  expect(bench.sight.preview.time).toBeCloseTo(0.2);
  await bench.hold(['move Y', [1, 2, 0]]);
  await bench.keys('Escape');
  await bench.release();
  expect([bench.placement(1).motion.keys.length, bench.steps]).toEqual([2, []]);
  await bench.pull('move Y', 0, 100);
  expect(bench.placement(1).motion.keys[1]).toEqual({ time: 0.5, position: [1, 1, 0] });
});

test('a slot is posed where its parent has taken it, also on a mirrored copy', async () => {
  const bench = await posed({ scale: [-1, 1, 1] }, 1, 'wave', [slot('hand')]);
  expect(bench.sheet().lanes.map(({ label, depth }) => [label, depth])).toEqual([
    ['elbow', 0],
    ['hand', 1],
  ]);
  expect(bench.drawn([2, 0, 0], 'hand')).toEqual(near(-1, 1, 0));
  await bench.pull('move X', 50, 0);
  expect(bench.drawn([2, 0, 0], 'hand')).toEqual(near(-0.5, 1, 0));
  expect(bench.tracks().hand).toEqual([{ time: 0 }, { time: 1, position: [0, 0.5, 0] }]);
});

test.each([
  ['z', 200, [0, 0, 290]],
  ['z', -450, [0, 0, -360]],
])('a turn about %s by %d° keeps its whole way', async (axis, degrees, rotation) => {
  const bench = await posed({}, 1, 'wave', [slot('elbow'), slot('hand')]);
  await bench.hover([2, 2, 0]);
  await bench.keys('r', axis, ...String(degrees), 'Enter');
  expect(bench.tracks()).toEqual({ elbow: [{ time: 0 }, { time: 1, rotation }] });
});

test('at rest a slot is clicked on its selected placement, and the gizmo moves its pivot', async () => {
  const bench = await posed({ position: [0, 1, 0] });
  await bench.click([2, 1, 0]);
  expect([bench.toolbox.bench.others(), bench.entered]).toEqual([[slot('hand')], 1]);
  await bench.pull('move Y', 0, 50);
  expect(bench.edited.written.creations.arm.slots.hand).toEqual({
    parent: 'elbow',
    pivot: [2, 0.5, 0],
  });
});

test('selected nodes get a slot at their middle, and a first clip is played', async () => {
  const shapes = [
    box(),
    { name: 'door', position: [0, 2, 0], shapes: [box({ position: [1, 0, 0] })] },
  ];
  const bench = workbench({ creations: { hut: { shapes } } });
  const { work, edits } = bench.toolbox.bench;
  for (const path of [
    ['shapes', 1],
    ['shapes', 1, 'shapes', 0],
  ]) {
    await bench.select([], [{ creation: 'hut', path }]);
    await edits.edit('Slot', newSlot(work(), 'hut').ops);
  }
  await edits.edit('Clip', newClip(work(), { id: 1, creation: 'hut' }).ops);
  expect(bench.edited.written.creations.hut.slots).toEqual({
    door: { pivot: [1, 2, 0] },
    slot: { parent: 'door', pivot: [1, 2, 0] },
  });
  expect([bench.shapes()[1].slot, bench.shapes()[1].shapes[0].slot]).toEqual(['door', 'slot']);
  expect(bench.placement(1).motion).toEqual({ clip: 'clip' });
});

test('keys of several lanes are added, moved and removed together, and leave nothing empty behind', async () => {
  const bench = await posed({}, 0, 'wave');
  const { work, edits } = bench.toolbox.bench;
  const edit = (times, change) => {
    const chosen = times.flatMap((time) => [0, 1].map((lane) => ({ lane, time })));
    return edits.edit('Keys', changingKeys(work().document, bench.sheet(), chosen, change));
  };
  await edit([0.5], (keys) => withKey(keys, 0.5));
  expect(bench.tracks().elbow[1]).toEqual({ time: 0.5, rotation: [0, 0, 45] });
  await edit([0.5], (keys, times) => withKeysMoved(keys, times, 0.5));
  expect(bench.tracks()).toEqual({ elbow: towards({ rotation: [0, 0, 45] }), hand: towards({}) });
  await edit([0, 1], withoutKeys);
  expect(bench.edited.written.creations.arm.clips).toEqual({ wave: {} });
  expect(bench.said).toEqual([]);
});

test('the console rigs and keys, and says what is wrong', async () => {
  const host = hostOf({ creations: { arm: { shapes: [box()] } } });
  const run = async (text) => {
    const results = [];
    await runCommands(text, { host }, (result) => results.push(result));
    return results.at(-1);
  };
  const clip = '/creations/arm/clips/wave';
  await run(
    `world.add slot arm elbow; world.add clip arm wave; world.key set ${clip} 2 {"scale": 3} elbow`,
  );
  await run(
    `world.key set ${clip} 1 {"ease": "hold"} elbow; world.key move ${clip} 2 4 elbow; world.key remove ${clip} 0 elbow`,
  );
  await run(`world.key set 1 0 {"position": [1, 0, 0]}; world.duplicate ${clip}`);
  const { creations, placements } = host.edited.written;
  const tracks = {
    elbow: [
      { time: 1, scale: 2, ease: 'hold' },
      { time: 4, scale: 3 },
    ],
  };
  expect(Object.values(creations.arm.clips)).toEqual([{ tracks }, { tracks }]);
  expect(placements[0].motion).toEqual({ keys: [{ time: 0, position: [1, 0, 0] }] });
  for (const [text, cause] of [
    ['world.key remove 1 3', 'no key is at 3 s'],
    [`world.key set ${clip} 1 {}`, 'or to a clip and one SLOT'],
    [`world.key set ${clip} 1 {} knee`, 'no slot is named "knee"'],
    ['world.key set 1 1 {"scale": 0}', 'scale'],
    ['world.add slot leg knee', 'no creation is named "leg"'],
  ])
    expect(await run(text)).toMatchObject({ ok: false, text: expect.stringContaining(cause) });
});
