/** Portals and seats, as commands and views meet them, with no GPU. */
import { expect, test } from 'vitest';

import { posesBetween } from '../../src/renderer/frame/motion/glide';
import { mapPoint } from '../../src/shared/geometry/affine';
import { magnitude, subtract } from '../../src/shared/geometry/vector';
import { aimed, DISTANCES, lookOf } from '../../src/shared/play/follow-camera';
import { asArgument } from '../../src/shared/protocol/console-text';
import { openPlay } from '../support/playing';
import { FAR_FILE, FAR_WORLD, HOME_WORLD, ONE_WORLD } from '../support/portal-worlds';

const apart = (a, b) => magnitude(subtract(a, b));
const FILES = { [FAR_FILE]: FAR_WORLD };
const rolling = (id, position, velocity) => ({
  id,
  creation: 'ball',
  position,
  body: { velocity },
});

async function watched(world, files = FILES) {
  const play = await openPlay(world, { files });
  const view = await play.addView();
  const shown = async (text) => {
    await play.run(text);
    await view.link.ready();
    return view.poses.at(-1);
  };
  const ticks = async (count) => {
    const all = [];
    while (all.length < count) {
      await play.host.play.step(1);
      await view.link.poses.send();
      all.push(view.poses.at(-1));
    }
    return all;
  };
  return { ...play, view, shown, ticks };
}

test.each([
  ['forward', 1, 0],
  ['backward', -1, 180],
])(
  'walking %s through a portal, the camera makes no cut and no jump',
  async (_, forward, heading) => {
    const { shown, ticks } = await watched({
      ...ONE_WORLD,
      spawns: { start: { position: [0.1, 0, 3] } },
    });
    await shown(
      `world.play start; world.input {"heading": ${heading}} 90; world.input {"forward": ${forward}}; world.wait 10`,
    );
    const cameras = (await ticks(150)).map(({ camera }) => camera);
    expect(cameras.at(-1).crossing).toMatchObject({ count: 1, world: '' });
    cameras.slice(1).forEach(({ pose, epoch, crossing, following }, i) => {
      const before = cameras[i];
      const isNew = crossing && !before.crossing;
      const [position, target] = [before.pose.position, before.pose.target].map((at) =>
        isNew ? mapPoint(crossing.by, at) : at,
      );
      expect(epoch).toBe(before.epoch);
      expect(apart(position, pose.position), `tick ${i}`).toBeLessThan(0.2);
      // The page aims a pose that glides in from the far side as it did before.
      const turned = { heading: 3, pitch: 0 };
      const look = lookOf(aimed({ ...pose, position, target }, following, turned));
      expect(
        Math.cos(((look.heading - lookOf({ position, target }).heading - 3) * Math.PI) / 180),
      ).toBeCloseTo(1, 9);
      if (isNew) expect(apart(pose.position, cameras[i + 1].centre)).toBeGreaterThan(4);
    });
  },
);

test('a figure has a twin while it straddles, and both glide on through the crossing', async () => {
  const { shown, ticks } = await watched(HOME_WORLD);
  await shown('world.play start first; world.input {"forward": 1}');
  const all = await ticks(60);
  const at = all.findIndex(({ camera }) => camera.world === FAR_FILE);
  const counts = (poses) => [poses.driven.length, poses.far[FAR_FILE].length];
  expect([all[0], all[at - 1], all[at], all.at(-1)].map(counts)).toEqual([
    [1, 0],
    [1, 1],
    [1, 1],
    [0, 1],
  ]);
  const [before, after] = [all[at - 1], all[at]];
  expect(after.fade).toEqual({
    id: after.figures['player 1'],
    twin: after.driven[0].id,
    opacity: 0,
  });
  const middle = posesBetween(before, after, 0.5);
  for (const pick of [({ driven }) => driven[0], ({ far }) => far[FAR_FILE][0]]) {
    const [from, half, to] = [before, middle, after].map((poses) => pick(poses).position);
    expect([apart(from, half), apart(half, to)]).toEqual([
      expect.closeTo(0.029, 2),
      expect.closeTo(0.029, 2),
    ]);
  }
});

test('a body is lent to the other world from the start, and shown there alone', async () => {
  const hat = { id: 6, creation: 'post', parent: 5, scale: 0.2, color: '#112233' };
  const texture = { color: 'wood.png' };
  const { shown, host, run } = await watched(
    {
      ...HOME_WORLD,
      materials: { ...HOME_WORLD.materials, mark: { color: '#e0d020', texture } },
      placements: [...HOME_WORLD.placements, rolling(5, [0, 0.3, 0], [0, 0, -5]), hat],
    },
    { [FAR_FILE]: { ...FAR_WORLD, placements: [...FAR_WORLD.placements, rolling(5, [4, 3, 3])] } },
  );
  await shown('world.play simulate');
  const far = host.far.hosts.get(FAR_FILE);
  expect([...far.bakery.bakes.creations.keys()]).toEqual(
    expect.arrayContaining(['kiln::ball', 'kiln::post']),
  );
  expect(far.staged.document.materials).toMatchObject({
    mark: { color: '#d030c0' },
    'kiln::mark': { color: '#e0d020', texture: { color: '../wood.png' } },
  });
  expect([...far.files.materials.names]).toEqual(['../wood.png']);

  const poses = await shown('world.wait 60');
  expect(poses.driven).toMatchObject([{ id: 5, scale: 1e-6 }]);
  expect(poses.far[FAR_FILE]).toMatchObject([
    { creation: 'kiln::ball' },
    { creation: 'kiln::post', color: '#112233', scale: Array(3).fill(expect.closeTo(0.2)) },
    { id: 5, position: [4, expect.closeTo(0.3, 1), 3] },
  ]);
  expect((await run('world.bodies')).bodies[0]).toMatchObject({ world: FAR_FILE, native: '' });
  await run('world.play stop');
  expect([far.staged, host.staged]).toEqual([far.world, host.world]);
});

test('all seats replay across worlds, and a far world that has changed is named', async () => {
  const { run, scratch, host } = await openPlay(HOME_WORLD, { files: FILES });
  const tape = asArgument(scratch.path('a.replay.json'));
  await run(`world.play start third spawn 2; world.record start ${tape}
    world.input {"forward": 1} 70; world.play join; world.input {"seat": 3, "right": 1}
    world.input {"seat": 2, "forward": 1, "jump": true} 20; world.play leave 2; world.wait 10`);
  const { hash } = await run('world.hash');
  expect((await run('world.bodies')).characters).toMatchObject([
    { seat: 0, world: FAR_FILE },
    { seat: 2, world: '', gait: 'walk' },
  ]);
  expect(await run(`world.record stop; world.replay ${tape}`)).toMatchObject({ ticks: 100, hash });
  expect(host.status.play.seats).toEqual(['third', null, 'third']);

  scratch.write(FAR_FILE, { ...FAR_WORLD, placements: [{ id: 1, creation: 'there' }] });
  await host.far.reload();
  await expect(run(`world.replay ${tape}`)).rejects.toThrow(
    /first that differs.*"far\/yard.world.json"/,
  );
});

test('an edit of the far world is played, and a portal that goes sends the player home', async () => {
  const { run, scratch, host, player } = await openPlay(HOME_WORLD, { files: FILES });
  await run(
    `world.record start ${asArgument(scratch.path('a.replay.json'))}; world.input {"forward": 1} 70`,
  );
  const [yard] = FAR_WORLD.placements;
  scratch.write(FAR_FILE, { ...FAR_WORLD, placements: [{ ...yard, position: [0, -1, 0] }] });
  await host.far.reload();
  await run('world.wait 40');
  expect((await player()).position[1]).toBeCloseTo(-1, 2);
  await run('world.set /openings/out hidden true; world.wait 1');
  expect(await player()).toMatchObject({ world: '' });
  expect(host.problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/world "far\/yard.world.json": no portal leads there/),
    expect.stringMatching(/world "far\/yard.world.json" changed at tick 70/),
  ]);
});

test('each seat has its own camera, fade and steering', async () => {
  const { shown, view, run } = await watched(ONE_WORLD, {});
  expect((await shown('world.play players 3')).otherSeats).toHaveLength(2);
  const turned = { heading: -90, pitch: 0 };
  const steering = {
    right: 0,
    forward: 1,
    jump: false,
    run: false,
    turned,
    distance: DISTANCES.usual,
  };
  await view.remote.steer({ ...steering, seat: 2 });
  const { camera, fade, otherSeats, figures } = await shown(
    'world.play camera first 2; world.wait 30',
  );
  expect(Object.keys(figures).sort()).toEqual(['player 1', 'player 2', 'player 3']);
  expect([fade, ...otherSeats.map((seat) => seat.fade?.id)]).toEqual([
    undefined,
    figures['player 2'],
    undefined,
  ]);
  const headings = [camera, ...otherSeats.map((seat) => seat.camera)].map(
    ({ pose }) => lookOf(pose).heading,
  );
  expect(headings).toEqual([0, 0, -90].map((degrees) => expect.closeTo(degrees)));
  expect((await run('world.bodies')).characters.map(({ gait }) => gait)).toEqual([
    'idle',
    'idle',
    'walk',
  ]);

  const gapped = await shown('world.play leave 2');
  expect(gapped.otherSeats.map((seat) => seat.camera !== undefined)).toEqual([false, true]);
  expect(gapped.figures['player 3']).toBe(figures['player 3']);
  await expect(run('world.input {"seat": 2}')).rejects.toThrow('seat 2 is empty');
  await expect(run('world.play join 3')).rejects.toThrow('seat 3 is taken');
  await expect(run('world.play leave 1')).rejects.toThrow('before the others');
  await expect(run('world.play players 4; world.play join')).rejects.toThrow('all 4 seats');
  await expect(run('world.play players 5')).rejects.toThrow('from 1 to 4');
  expect((await shown('world.play players 1')).otherSeats).toEqual([]);
  expect(await run('world.play leave 1')).toMatchObject({ hasPlayer: false, camera: 'free' });
});
