import { expect, onTestFinished, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { MotionFeed } from '../../src/main/view/motion-feed';
import { sceneOf } from '../../src/main/view/scene';
import { scratchFolder } from '../support/kiln';
import { arm, towards, worldOf } from '../support/rigs';

function rigged() {
  const creation = arm();
  creation.cell = 0.1;
  creation.slots.wrist = { parent: 'elbow', pivot: [1, 0, 0] };
  creation.shapes.push(
    { id: 'hand', shape: 'sphere', radius: 0.3, position: [1, 0, 0], slot: 'wrist' },
    { shape: 'sphere', radius: 0.3 },
  );
  return {
    creations: { arm: creation, ball: { cell: 0.1, shapes: [{ shape: 'sphere', radius: 0.4 }] } },
    placements: [
      { id: 1, creation: 'arm', position: [0, 2, 0], motion: { clip: 'bend' } },
      { id: 2, creation: 'ball', parent: 1, slot: 'elbow' },
      { id: 3, creation: 'ball' },
    ],
    lights: [{ type: 'point', position: [1, 0, 0], intensity: 5, parent: 1, slot: 'elbow' }],
    paints: [{ parent: 2 }],
    fogVolumes: [{ parent: 1, slot: 'wrist' }],
  };
}

async function open() {
  const scratch = scratchFolder();
  const host = await Host.open(scratch.write('w.world.json', rigged()), {
    threads: 1,
    cache: false,
  });
  onTestFinished(async () => {
    await host.close('discard');
    scratch.remove();
  });
  const run = async (text) => {
    const result = (await runCommands(text, { host, strict: true })).at(-1);
    if (!result.ok) throw new Error(result.text);
    return host.world.document;
  };
  return { host, run };
}

const FAULTS = [
  ['/creations/arm/shapes/1', 'slot', 'wirst', /no slot is named "wirst".*wrist/],
  ['/creations/arm/shapes/1', 'blend', 'subtract', /cannot subtract. Remove "slot"/],
  ['/creations/arm/shapes/2', 'skin', {}, /only a group can be a skin/],
  ['/creations/arm/slots/elbow', 'parent', 'wrist', /its own ancestor/],
  ['/creations/arm/slots/elbow', 'parent', 'constructor', /no slot is named "constructor"/],
  ['/creations/arm/clips/bend/tracks', 'knee', [], /no slot is named "knee"/],
  ['/creations/arm/clips/bend/tracks/elbow/1', 'time', 0, /later than the key before/],
  ['/creations/arm', 'clips', {}, /no clip is named "bend"/],
  ['/placements/0', 'creation', 'ball', /no clip is named "bend"/],
  ['/placements/1', 'parent', 3, /no slot is named "elbow"/],
  ['/placements/2', 'slot', 'elbow', /a slot belongs to a "parent"/],
  ['/lights/0', 'parent', 7, /no placement has the id 7/],
  ['/paints/0', 'slot', 'elbow', /no slot is named "elbow"/],
];

test('a bad reference is refused, in a file and in an edit, which then changes nothing', async () => {
  const { host, run } = await open();
  const before = host.world.document;
  for (const [pointer, key, value, message] of FAULTS) {
    const world = rigged();
    pointer
      .split('/')
      .slice(1)
      .reduce((owner, step) => owner[step], world)[key] = value;
    expect(() => worldOf(world), pointer).toThrow(message);
    await expect(
      run(`world.set ${pointer} ${key} ${JSON.stringify(value)}`),
      pointer,
    ).rejects.toThrow(message);
  }
  expect(host.world.document).toBe(before);
  expect(host.edited.placements.entries).toBe(before.placements);
});

test('no edit of slots, clips, keys or riders bakes anything', async () => {
  const { host, run } = await open();
  await host.bakery.settled();
  const bakes = [...host.bakery.bakes.values()];
  for (const edit of [
    'world.set /creations/arm/slots/wrist pivot [2, 0, 0]',
    `world.set /creations/arm/clips/bend/tracks wrist ${JSON.stringify(towards({ scale: 2 }))}`,
    `world.set 3 motion ${JSON.stringify({ keys: towards({ position: [0, 1, 0] }) })}`,
    'world.set hand slot elbow',
    'world.set /creations/arm/shapes/0/shapes/0 slot wrist',
    'world.set /creations/arm/shapes/0 skin {"width": 0.5}',
    'world.rename /creations/arm/slots/elbow joint',
    'world.set /paints/0 position [0, 1, 0]',
  ]) {
    await run(edit);
    expect(
      [...host.bakery.bakes.values()].map((bake) => bakes.indexOf(bake)),
      edit,
    ).toEqual([0, 1, 2, 3]);
  }
});

test('names follow a rename, and leave with a deletion', async () => {
  const { run } = await open();
  const renamed = await run(
    'world.rename /creations/arm/slots/elbow joint; world.rename /creations/arm/clips/bend flex',
  );
  const expected = JSON.stringify(rigged())
    .replaceAll('"elbow"', '"joint"')
    .replaceAll('"bend"', '"flex"');
  expect(renamed).toEqual(worldOf(JSON.parse(expected)));
  const left = await run('world.remove /creations/arm/slots/joint /creations/arm/clips/flex');
  expect(JSON.stringify(left)).not.toMatch(/joint|flex/);
  expect(await run('world.remove 1')).toMatchObject({ lights: [], paints: [], fogVolumes: [] });
});

test.each(['world.duplicate 1', 'world.copy 1; world.paste'])(
  'riders follow "%s"',
  async (command) => {
    const { placements, lights, paints } = await (await open()).run(command);
    const [copy, child] = placements.slice(3);
    expect(child).toMatchObject({ parent: copy.id, slot: 'elbow' });
    expect(lights[1]).toMatchObject({ parent: copy.id, slot: 'elbow', position: [1, 0, 0] });
    expect(paints.map(({ parent }) => parent)).toEqual([2, child.id]);
  },
);

test('what is pasted without its parent or its slots stays where it was', async () => {
  const { run } = await open();
  const world = await run(
    'world.copy /lights/0 2; world.paste; world.copy hand; world.paste /creations/ball',
  );
  for (const [entry, position] of [
    [world.lights[1], [1, 2, 0]],
    [world.placements[3], [0, 2, 0]],
    [world.creations.ball.shapes[1], [1, 0, 0]],
  ])
    expect([entry.position, entry.parent, entry.slot]).toEqual([position, undefined, undefined]);
});

test('a view gets a plan only when the motion changes, and lamps where their parents rest', async () => {
  const { host, run } = await open();
  const feed = new MotionFeed();
  const next = () =>
    feed.next(host.world.document, host.edited.placements)?.movers.map(({ id }) => id);
  expect(next()).toEqual([1, 2]);
  await run('world.move 3 [1, 1, 1]; world.set hand radius 0.35');
  expect(next()).toBeUndefined();
  await run('world.move 1 [0, 5, 0]');
  expect(next()).toEqual([1, 2]);
  expect(sceneOf(host.world, 1).lights[0].position).toEqual([1, 5, 0]);
  await run('world.set 1 hidden true');
  expect(next()).toEqual([]);
  expect(sceneOf(host.world, 1).lights[0].hidden).toBe(true);
});
