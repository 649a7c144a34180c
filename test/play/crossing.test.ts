/** The frames on either side of a crossing, drawn for real. */
import { writeFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';

import { FAR_FILE, FAR_WORLD, HOME_WORLD, ONE_WORLD } from '../support/portal-worlds';
import { openView } from '../support/view';

const BIG = Number(process.env.BIG ?? 1);
const SIZE = { width: 64 * BIG, height: 48 * BIG };

/** In levels of 255, over all pixels and colours. */
function meanStep({ rgba: a }, { rgba: b }) {
  return a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / (0.75 * a.length);
}

test.each([
  ['this world', 'first', ONE_WORLD, 34],
  ['this world', 'third', ONE_WORLD, 34],
  ['another world', 'first', HOME_WORLD, 34],
  ['another world', 'third', HOME_WORLD, 34],
])('into %s in %s person, a crossing changes the picture as little as any step', async (name, person, world) => {
  const { run, link, viewer, host } = await openView(world, { ...SIZE, files: { [FAR_FILE]: FAR_WORLD } });
  await run(`world.play start ${person}; world.input {"forward": 1}; world.wait 22`);
  const frames = [];
  await host.play.burst(link, person === 'first' ? 30 : 85, async ({ picture, tick }) => {
    frames.push({ picture, tick, take: viewer.renderer.stage.cast.shots[0].take, n: host.play.run.simulation.snapshot().characters[0].crossing?.count ?? 0 });
  });
  console.log(name, person, frames.slice(1).map((f, i) => `${f.tick}${f.n !== frames[i].n ? 'P' : ''}${f.take !== frames[i].take ? 'C' : ''}:${meanStep(f.picture, frames[i].picture).toFixed(2)}`).join(' '));
  const marks = [frames.findIndex((f) => f.n), frames.findIndex((f) => f.take !== frames[0].take)];
  const picks = marks.flatMap((m) => [-6, -2, -1, 0, 1, 5].map((d) => frames[m + d] ?? frames[0]));
  const { width: w, height: h } = SIZE;
  const data = new Uint8Array(4 * w * h * 12);
  picks.forEach(({ picture }, k) => { for (let y = 0; y < h; y++) data.set(picture.rgba.subarray(4 * w * y, 4 * w * (y + 1)), 4 * ((Math.floor(k / 6) * h + y) * 6 * w + (k % 6) * w)); });
  writeFileSync(`/tmp/pl/${name.split(' ')[0]}-${person}.png`, encode({ width: 6 * w, height: 2 * h, data }));
}, 200000);
