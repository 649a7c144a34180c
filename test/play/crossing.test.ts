/** The frames on either side of a crossing, drawn for real. */
import { expect, test } from 'vitest';

import { FAR_FILE, FAR_WORLD, HOME_WORLD, ONE_WORLD } from '../support/portal-worlds';
import { openView } from '../support/view';

/** In levels of 255: by how much the step across may pass the largest of the two before it and the two after. */
const ERROR = 1;

/** In pixels. Edges lose their smoothing for a frame, and in so small a picture would outweigh all else. */
const BLOCK = 4;

/** The mean change of a block's colours. */
function meanStep({ rgba: a, width }, { rgba: b }) {
  const changes = new Float64Array(a.length / BLOCK ** 2);
  a.forEach((value, i) => {
    const [x, y] = [(i >> 2) % width, (i >> 2) / width].map((at) => Math.floor(at / BLOCK));
    changes[4 * ((y * width) / BLOCK + x) + (i % 4)] += value - b[i];
  });
  return changes.reduce((sum, change) => sum + Math.abs(change), 0) / (0.75 * a.length);
}

test.each([
  ['this world', ONE_WORLD, {}],
  ['another world', HOME_WORLD, { [FAR_FILE]: FAR_WORLD }],
])('a crossing into %s changes the picture as little as any step', async (_, world, files) => {
  const { run, link, viewer, host } = await openView(world, { width: 96, height: 72, files });
  const ofCamera = () => viewer.renderer.stage.cast.shots[0].take;
  const ofPlayer = () => host.play.run.simulation.snapshot().characters[0].crossing?.count;
  const start = (person) => `world.play start ${person}; world.input {"forward": 1}; world.wait 33`;
  for (const [approach, sideOf] of [
    [start('first'), ofCamera],
    [start('third'), ofPlayer],
    ['world.wait 33', ofCamera],
  ]) {
    await run(approach);
    const [pictures, sides] = [[], []];
    await host.play.burst(link, 7, async ({ picture }) => {
      pictures.push(picture);
      sides.push(sideOf());
    });
    expect(sides.findIndex((side) => side !== sides[0])).toBe(4);
    const steps = pictures.slice(2).map((picture, i) => meanStep(picture, pictures[i + 1]));
    expect(steps[2]).toBeLessThan(Math.max(...steps.toSpliced(2, 1)) + ERROR);
  }
});
