/** What a view is told in play, with no GPU. */
import { expect, test, vi } from 'vitest';

import { DEFAULT_POSE } from '../../src/shared/geometry/pose';
import { magnitude, subtract } from '../../src/shared/geometry/vector';
import { aimed, DISTANCES, lookOf, NO_TURN } from '../../src/shared/play/follow-camera';
import { CARVE, COURSE } from '../support/course';
import { openPlay } from '../support/playing';

const RESTING = {
  right: 0,
  forward: 0,
  jump: false,
  run: false,
  turned: NO_TURN,
  distance: DISTANCES.usual,
};

async function watched(world = COURSE, options = {}, own = {}) {
  const play = await openPlay(world, options);
  const view = await play.addView(own);
  const shown = async (text) => {
    await play.run(text);
    await view.link.ready();
    return view.poses.at(-1);
  };
  return { ...play, view, shown };
}

test('a view is told nothing before play, and has its camera and grid back after it', async () => {
  const { view, shown } = await watched();
  expect(view.poses).toEqual([]);
  const { driven, camera } = await shown('world.play start; world.wait 5');
  expect(driven).toMatchObject([{ id: 3 }, { creation: 'kiln:figure', clip: { name: 'idle' } }]);
  expect(view.held).toMatchObject({ pose: camera.pose, grid: false });
  expect((await shown('world.play camera free')).camera).toBeUndefined();
  expect(view.held.pose).toBe(DEFAULT_POSE);
  expect(await shown('world.play camera first; world.play start; world.play stop')).toBeNull();
  expect(view.held).toMatchObject({ pose: DEFAULT_POSE, grid: true });
});

test('a figure of the world’s own is baked unplaced, takes a free id, and plays the nearest clip', async () => {
  const ghost = { ...COURSE.creations.crate, slots: { a: {} }, clips: { walk: { tracks: {} } } };
  const { shown, host } = await watched({
    ...COURSE,
    creations: { ...COURSE.creations, ghost },
    placements: [{ id: 0xfffffffe, creation: 'ground' }],
    play: { player: { figure: 'ghost' } },
  });
  const { driven } = await shown('world.play start; world.input {"right": 1, "run": true} 20');
  expect(driven).toMatchObject([{ id: 0xfffffffd, creation: 'ghost', clip: { name: 'walk' } }]);
  expect([...host.bakery.bakes.creations.keys()]).toEqual(['ground', 'ghost']);
});

test('the camera stays before a wall, the figure fades as it nears, and the boom grows back', async () => {
  const { shown } = await watched({ ...COURSE, spawns: { start: { position: [0, 1, -4.6] } } });
  const open = await shown('world.play start; world.input {"pitch": 0} 5');
  expect(open.fade).toBeUndefined();
  for (let heading = 0; heading < 360; heading += 20) {
    const [x, y, z] = (await shown(`world.input {"heading": ${heading}} 60`)).camera.pose.position;
    const isBehindWall = Math.abs(x) < 2 && y < 4 && z < -4.9;
    expect(isBehindWall, `at ${heading}°`).toBe(false);
  }
  const near = await shown('world.input {"heading": 180} 1');
  expect(near.fade).toEqual({ id: near.driven.at(-1).id, opacity: 0 });
  const backAfter = async (ticks) =>
    (await shown(`world.input {"heading": 0} ${ticks}`)).camera.pose.position[2];
  const [soon, late] = [await backAfter(3), await backAfter(200)];
  expect(soon).toBeLessThan(-3);
  expect(late).toBeCloseTo(open.camera.pose.position[2], 3);

  const first = await shown('world.play camera first');
  expect(first.fade.opacity).toBe(0);
  expect(first.camera.pose.position[1]).toBeCloseTo(2.62, 1);
  expect(first.camera.epoch).not.toBe(near.camera.epoch);
});

test.each(['first', 'third'])(
  'in %s person a page turns the camera to where the host then puts it',
  async (person) => {
    const { view, shown } = await watched();
    const { camera } = await shown(`world.rate pause; world.play start ${person}`);
    const turned = { heading: 25, pitch: -12 };
    const early = aimed(camera.pose, camera.following, turned);
    expect(lookOf(early).heading).toBeCloseTo(25);
    await view.remote.steer({ ...RESTING, turned });
    const late = (await shown('world.play')).camera;
    for (const pose of [late.pose, aimed(late.pose, late.following, turned)])
      for (const end of ['position', 'target'])
        expect(magnitude(subtract(pose[end], early[end]))).toBeLessThan(1e-9);
    await expect(view.remote.steer({ ...RESTING, forward: NaN })).rejects.toThrow('no steering');
  },
);

test('a flick towards a wall does not swing the camera into it before the next tick', async () => {
  const { shown } = await watched({ ...COURSE, spawns: { start: { position: [1.9, 1, -4.2] } } });
  const { camera } = await shown('world.play start; world.input {"heading": -90, "pitch": 0} 60');
  expect(camera.pose.position[0]).toBeLessThan(-2);
  for (let heading = -5; heading >= -60; heading -= 5)
    expect(aimed(camera.pose, camera.following, { heading, pitch: 0 }).position[2]).toBeGreaterThan(
      -5,
    );
});

test('under lockstep every tick is shown, and the one after an edit waits for its meshes', async () => {
  const frames = [];
  const presented = () => {
    const { tick, glide } = view.poses.at(-1);
    const wall = view.meshes
      .flatMap(({ set }) => set)
      .findLast(({ creation }) => creation === 'wall');
    frames.push({ tick, glide, wall, awaited: view.meshes.at(-1).awaited });
  };
  const { run, view } = await watched(COURSE, { watch: true }, { presented });
  await run('world.lockstep on; world.rate 1000; world.play simulate; world.wait 5');
  const { tick } = await run(`world.rate step; ${CARVE}; world.rate`);
  await run('world.rate resume; world.wait 5; world.rate step');
  expect(frames).toMatchObject(
    frames.map((_, i) => ({ tick: i + 1, glide: 0, awaited: 'nothing' })),
  );
  expect(frames[tick].wall).not.toBe(frames[tick - 1].wall);
  expect(frames[tick].wall).toBe(frames.at(-1).wall);
});

test('a view that does not answer holds up no tick, and then gets only the latest', async () => {
  const [ticks, answers] = [[], []];
  const setPoses = (poses) => {
    ticks.push(poses?.tick);
    if (poses?.tick > 0 && answers.length === 0)
      return new Promise((answer) => answers.push(answer));
  };
  const { run } = await watched(COURSE, { watch: true }, { setPoses });
  const { tick } = await run(
    'world.rate 2000; world.play simulate; world.wait 100; world.rate step',
  );
  const count = ticks.length;
  answers[0]();
  await vi.waitFor(() => expect(ticks.slice(count)).toEqual([tick]));
});

test('when its page goes, the player lets go and play pauses', async () => {
  const { run, view, host } = await watched(COURSE, { watch: true });
  await run('world.play start');
  await view.remote.steer({ ...RESTING, forward: 1 });
  await view.link.close();
  expect(host.status.play.paused).toBe(true);
  expect(host.play.run.seats[0].take().forward).toBe(0);
});
