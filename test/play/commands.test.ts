import { writeFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { asArgument } from '../../src/shared/protocol/console-text';
import { CARVE, COURSE } from '../support/course';
import { openPlay } from '../support/playing';

const WALK = 'world.input {"forward": 1}';

test('a script walks up the stairs, meets the wall, and goes through the door that it carves', async () => {
  const { run, player, host } = await openPlay(COURSE);
  expect(await run(`world.play start; ${WALK}; world.wait 180`)).toEqual({
    settled: true,
    tick: 180,
  });
  const { position } = await player();
  expect(position[1]).toBeCloseTo(1, 1);
  expect(position[2]).toBeCloseTo(-4.7, 1);
  await run(`${CARVE}; world.wait 40`);
  expect((await player()).position[2]).toBeLessThan(-6);
  await run('world.play stop');
  expect(host.status.steps).toBe(1);
});

test('play leaves nothing in the document, its history or the bakes', async () => {
  const { run, host } = await openPlay(COURSE);
  const [{ written }, { world }] = [host.edited, host];
  const first = await run(`world.play start; ${WALK} 60; world.hash`);
  expect(host.bakery.bakes.creations.size).toBe(4);
  await run('world.play stop');
  expect(host.edited.written).toBe(written);
  expect(host.staged).toBe(world);
  expect(host.status).toMatchObject({ dirty: false, steps: 0, redo: undefined, play: undefined });
  expect([...host.bakery.bakes.creations.keys()]).toEqual(['ground', 'wall', 'crate']);
  expect(await run(`world.play start; ${WALK} 60; world.hash`)).toEqual(first);
});

test.each([
  ['an edit', CARVE, 1],
  ['an undo', 'world.undo', 1],
  ['an edit after an undo', `world.undo; ${CARVE}`, 1],
])('a stop can take back %s', async (_name, edits, steps) => {
  const { run, host } = await openPlay(COURSE);
  await run('world.set 2 position [0, 0, -1]');
  const { written } = host.edited;
  await run(`world.play start; ${edits}; world.wait 2; world.play stop undo`);
  expect(host.edited.written).toEqual(written);
  expect(host.status.steps).toBe(steps);
});

test('waits, steps and the clock at any pace make the same ticks', async () => {
  const script = await openPlay(COURSE);
  const wanted = await script.run(`world.play start; ${WALK}; world.wait 90; world.hash`);
  const held = `world.rate pause; world.play start; ${WALK}`;
  expect(await script.run(`${held}; world.rate step 89; world.rate step; world.hash`)).toEqual(
    wanted,
  );

  const { run, host } = await openPlay(COURSE, { watch: true });
  for (const pace of [300, 20_000]) {
    await run(`${held}; world.rate ${pace}; world.rate resume; world.wait 90; world.rate pause`);
    const { tick } = host.play.run;
    expect(await run('world.hash')).toEqual(await script.run(`${held} ${tick}; world.hash`));
  }
});

test('scripted input lasts its ticks, and a heading is the world’s', async () => {
  const spawns = { start: { position: [0, 0, 2], rotation: [0, 140, 0] } };
  const { run, player } = await openPlay({ ...COURSE, spawns });
  await run('world.play start; world.input {"forward": 1, "heading": 90} 30; world.wait 60');
  const { position, gait } = await player();
  expect(gait).toBe('idle');
  expect(position[0]).toBeLessThan(-1);
  expect(position[2]).toBeCloseTo(2, 2);
});

test('without a spawn point the player starts on the ground before the camera', async () => {
  const { run, player } = await openPlay({ ...COURSE, spawns: undefined });
  await run('world.play start');
  const { position, heading } = await player();
  [2.8, 0, 2].forEach((value, i) => expect(position[i]).toBeCloseTo(value, 1));
  expect(heading).toBeCloseTo(35);
});

test('a script’s wait starts the simulation with no player, and opening a world stops it', async () => {
  const { run } = await openPlay(COURSE);
  const { characters, bodies } = await run('world.wait 120; world.bodies');
  expect(characters).toEqual([]);
  expect(bodies[0].position[1]).toBeCloseTo(0.3, 1);
  expect(await run('world.wait 10000000 0.05')).toEqual({ settled: false });
  expect(await run('world.new prop; world.play')).toEqual({ playing: false });
});

test.each([
  ['world.hash', 'nothing is being played'],
  ['world.wait 5', 'nothing is being played'],
  ['world.wait 1.5', 'or ticks: a whole number'],
  ['world.rate 0', 'a number from 0.1 to 100000'],
  ['world.rate pause 3', 'needs "step"'],
  ['world.rate pause; world.play start; world.wait 5', 'play is paused'],
  ['world.play simulate; world.input {}', 'there is no player'],
  ['world.play start; world.input {"foward": 1}', '"foward"'],
  ['world.play start; world.input {"forward": 2}', 'forward: Too big'],
  ['world.record stop', 'nothing is being recorded'],
  ['world.record start w.world.json', 'must end in .replay.json'],
  ['world.record start /no/such/a.replay.json', 'cannot be written'],
  ['world.replay /no/such/a.replay.json', 'cannot be read'],
])('an editor refuses %s', async (text, cause) => {
  const { run } = await openPlay({ creations: {} }, { watch: true });
  await expect(run(text)).rejects.toThrow(cause);
});

async function recorded(options) {
  const play = await openPlay(COURSE, options);
  const path = play.scratch.path('a.replay.json');
  const file = asArgument(path);
  const { hash } = await play.run(
    `world.rate pause; world.record start ${file}; ${WALK} 150; ${CARVE}; ${WALK} 40; world.hash`,
  );
  await play.run('world.play stop');
  return { ...play, path, file, hash };
}

test.each([false, true])(
  'a replay repeats inputs and edits, and changes no document (clock: %s)',
  async (watch) => {
    const { run, host, file, hash } = await recorded({ watch });
    // First in the world that the recording's edit left, and then in the one that it began with.
    for (const before of ['world.play', 'world.undo']) {
      await run(before);
      const [{ written }, { steps, redo, dirty }] = [host.edited, host.status];
      expect(await run(`world.rate 50000; world.replay ${file}`)).toMatchObject({
        ticks: 190,
        hash,
      });
      expect(await run('world.play')).toMatchObject({ paused: true, tick: 190 });
      await run('world.play stop');
      expect(host.edited.written).toBe(written);
      expect(host.status).toMatchObject({ steps, redo, dirty });
    }
  },
);

test('a replay names the first tick that a changed world or a changed input moves', async () => {
  const { run, scratch, path, file, hash } = await recorded();
  const hashes = async () => {
    const all = [];
    await run(`world.play stop; world.play start; ${WALK}`);
    while (all.length < 150) all.push((await run('world.wait 1; world.hash')).hash);
    return all;
  };
  await run('world.undo');
  const before = await hashes();
  await run('world.set 2 position [0, 0, 0.5]');
  const first = (await hashes()).findIndex((each, i) => each !== before[i]) + 1;
  expect(first).toBeGreaterThan(60);
  await expect(run(`world.replay ${file}`)).rejects.toThrow(
    `tick ${first} is the first that differs`,
  );
  expect(await run('world.play')).toMatchObject({ paused: true, tick: first });
  expect(await run(`world.replay ${file} recorded`)).toMatchObject({ hash });

  const recording = JSON.parse(scratch.read('a.replay.json'));
  recording.events.splice(1, 0, { tick: 17, type: 'input', seat: 0, input: null });
  writeFileSync(path, JSON.stringify(recording));
  await expect(run(`world.replay ${file} recorded`)).rejects.toThrow('tick 18 is the first');
  writeFileSync(path, '{}');
  await expect(run(`world.replay ${file}`)).rejects.toThrow('it is not a recording');
  expect(await run('world.play')).toMatchObject({ playing: true, tick: 18 });
});
