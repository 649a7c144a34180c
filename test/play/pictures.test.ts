import { decode } from 'fast-png';
import { expect, test } from 'vitest';

import { asArgument } from '../../src/shared/protocol/console-text';
import { BUSY_COURSE, CARVE } from '../support/course';
import { openPlay } from '../support/playing';
import { openView } from '../support/view';

const SIZE = { width: 48, height: 32 };
const START = 'world.play start; world.input {"forward": 1}';

const furthestApart = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

test('stills under lockstep repeat across runs, and drawing changes no hash', async () => {
  const script = `${START}; world.wait 40; world.lockstep on; ${CARVE}; world.wait 3`;
  const stills = [];
  for (const before of ['world.wait ready', `${START}; world.wait 7; world.pixel 1 1`]) {
    const { run, scratch } = await openView(BUSY_COURSE, SIZE);
    const still = async () => {
      const { tick } = await run(`world.screenshot ${asArgument(scratch.path('a.png'))}`);
      return {
        tick,
        pixels: [...decode(scratch.read('a.png')).data],
        ...(await run('world.hash')),
      };
    };
    await run(`${before}; ${script}`);
    stills.push(await still());
    await run('world.lockstep off; world.wait 20');
    expect(furthestApart(stills[0].pixels, (await still()).pixels)).toBeGreaterThan(20);
  }
  expect(furthestApart(stills[0].pixels, stills[1].pixels)).toBeLessThanOrEqual(1);
  const unseen = await (await openPlay(BUSY_COURSE)).run(`${script}; world.hash`);
  expect(stills).toMatchObject([unseen, unseen]);
});

test('a burst names its ticks, the figure is seen, and a stop gives the first picture back', async () => {
  const { run, scratch, viewer } = await openView(BUSY_COURSE, SIZE);
  const burst = `world.screenshot ${asArgument(scratch.path('a.png'))} presented 3`;
  const ticksOf = async (text) => (await run(text)).map(({ tick }) => tick);
  const before = await viewer.capture();
  expect(await ticksOf(`${START}; world.wait 4; ${burst}`)).toEqual([5, 6, 7]);
  expect(await ticksOf(`world.rate pause; ${burst}`)).toEqual([7, 7, 7]);
  expect(await run('world.pixel 24 23')).toMatchObject({ id: 0xfffffffe });
  expect(await run('world.play camera first; world.pixel 24 23')).toMatchObject({ id: 1 });
  await run('world.play stop');
  expect(furthestApart([...before.rgba], (await viewer.capture()).rgba)).toBeLessThanOrEqual(1);
});
