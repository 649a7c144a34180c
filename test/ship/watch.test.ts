import { readdirSync, renameSync, rmSync, statSync } from 'node:fs';

import { expect, onTestFinished, test } from 'vitest';

import { FollowedWorld } from '../../src/cli/follow-world';
import { validGlb } from '../support/exporting';
import { KILN, oneCreation, scratchFolder } from '../support/kiln';
import { eventually, running } from '../support/running';

const outline = (side) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><rect width="10" height="${side}"/></svg>`;

test('export --watch follows the world and its files, through broken saves', async () => {
  const scratch = scratchFolder();
  onTestFinished(scratch.remove);
  const block = (height) => oneCreation(0.1, { shape: 'box', size: [1, height, 1] });
  const height = async () => {
    const [primitive] = (await validGlb(scratch.read('game.glb'))).listMeshes()[0].listPrimitives();
    const positions = primitive.getAttribute('POSITION');
    return positions.getMax([])[1] - positions.getMin([])[1];
  };
  scratch.write('w.world.json', '{"kiln": 1,\n "creations": {');
  const args = [KILN, 'export', 'w.world.json', '-o', 'game.glb', '--watch', '--json'];
  const kiln = running([...args, '--threads', '1'], { cwd: scratch.folder });
  let lines = 0;
  const next = async () => {
    await eventually(() => kiln.out.split('\n').length - 1).toBeGreaterThan(lines);
    return JSON.parse(kiln.out.split('\n')[lines++]);
  };
  expect((await next()).error).toMatch(/^w\.world\.json:2:/);

  scratch.write('w.world.json', block(1));
  expect(await next()).toMatchObject({ files: ['game.glb'] });
  expect(await height()).toBeCloseTo(1, 3);

  // As many text editors save. A reader of the old file keeps it whole, since it is replaced too.
  const { ino } = statSync(scratch.path('game.glb'));
  renameSync(scratch.write('draft', block(2)), scratch.path('w.world.json'));
  await next();
  expect(await height()).toBeCloseTo(2, 3);
  expect(statSync(scratch.path('game.glb')).ino).not.toBe(ino);

  scratch.write(
    'w.world.json',
    oneCreation(0.1, { shape: 'svg', file: 'a.svg', width: 1, depth: 1 }),
  );
  expect((await next()).error).toContain('a.svg');
  expect(kiln.err).toMatch(/a\.svg.*\nNothing was written/);
  expect(await height()).toBeCloseTo(2, 3);
  for (const side of [5, 15]) {
    scratch.write('a.svg', outline(side));
    await next();
    expect(await height()).toBeCloseTo(side / 10, 2);
  }

  rmSync(scratch.path('game.glb'));
  await next();
  expect(await height()).toBeCloseTo(1.5, 2);
  const status = await kiln.stop('SIGINT');
  if (process.platform !== 'win32') expect(status).toBe(0);
  expect(readdirSync(scratch.folder).sort()).toEqual(['a.svg', 'game.glb', 'w.world.json']);
});

test('a save in the middle of an export is not missed, and a new comment is no change', async () => {
  const scratch = scratchFolder();
  onTestFinished(scratch.remove);
  const text = (units) => JSON.stringify({ kiln: 1, units, creations: {} });
  const path = scratch.write('w.world.json', text('m'));
  const made = [];
  const followed = new FollowedWorld(
    path,
    {},
    {
      async make({ document }) {
        if (made.push(document.units) === 1) scratch.write('w.world.json', text('cm'));
        return [];
      },
      fail: (message) => made.push(message),
      warn: (message) => made.push(message),
    },
  );
  await eventually(() => made).toEqual(['m', 'cm']);
  scratch.write('w.world.json', `// A note.\n${text('cm')}`);
  followed.changed(path);
  await followed.rounds;
  await followed.close();
  expect(made).toEqual(['m', 'cm']);
});
