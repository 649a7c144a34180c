/** A long sitting, with all that can go wrong in one. `npm run soak` makes 10,000 edits. */
import { setImmediate as nextTurn } from 'node:timers/promises';

import { expect, test } from 'vitest';

import { Bakery } from '../../src/main/bake/bakery';
import { creationsToBake } from '../../src/main/open-world';
import { PATIENCE } from '../../src/renderer/gpu/graph/pool';
import { parseText } from '../../src/shared/document/text';
import { diceFor } from '../fuzz/mutate';
import { digestOf } from '../support/live';
import { differingPixels, openView, town } from '../support/view';
import { Editor } from './editor';
import { memoryGauge } from './gauges';

const EDITS = Number(process.env.KILN_SOAK_EDITS ?? 120);
const IS_LONG = EDITS >= 1000;
const ROUNDS = IS_LONG ? 10 : 3;
/** A new device starts empty and would hide a leak, so the later rounds lose none. */
const LOSSES = IS_LONG ? 4 : 1;
const CELL = 0.6;

/** Memory is measured after each round, with this open. */
const STANDARD = JSON.stringify({ kiln: 1, ...town(4) });

/** By how much each may rise, from the first round on the last device to the end. */
const SLACK = {
  heap: 8,
  arrays: 4,
  resident: 96,
  gpuObjects: 0,
  gpuBuffers: 0.5,
  gpuMegatexels: 0,
};

async function meshesOf(bakery) {
  await bakery.settled();
  const parts = bakery.bakes.parts.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  await Promise.all(parts.map(({ bake }) => bake.refine()));
  return digestOf(parts.map(({ key, bake }) => [key, bake.state, bake.chunks, bake.levels.nodes]));
}

test(
  `${EDITS} edits leave the right document, a cold bake's meshes and flat memory`,
  async () => {
    const options = { cell: CELL, cacheMemory: 1, cacheSize: 4, quality: 'low' };
    const opened = await openView(STANDARD, { width: 32, height: 24, watch: true, options });
    const { host, link, viewer } = opened;
    // The lit picture's pipelines take a software GPU seconds to compile, for each device.
    if (!IS_LONG) viewer.change({ debugView: 'normal' });
    const roll = diceFor(Number(process.env.KILN_SOAK_SEED ?? 1));
    const [editor, gauge] = [new Editor(opened, roll), memoryGauge()];
    const { counts } = editor;
    const cold = new Bakery({ threads: 1, cache: false });
    const [readings, pictures] = [[], []];

    async function workUntil(edits) {
      while (counts.edits < edits) {
        await editor.step();
        // Most edits land in the middle of the last one's bake.
        await nextTurn();
        if (roll.chance(0.02)) await link.settled();
        if (roll.chance(0.01)) await link.catchUp().then(() => viewer.captureNext());
      }
    }

    await editor.begin(STANDARD);
    for (let round = 0; round < ROUNDS; round++) {
      const quarter = (count) => ((round + count / 4) * EDITS) / ROUNDS;
      await editor.reload();
      for (const count of [1, 2, 3, 4]) {
        if (IS_LONG || count === 1) editor.killWorker();
        await workUntil(quarter(count));
        if (count !== 2 || round >= LOSSES) continue;
        await viewer.loseDevice();
        counts.losses++;
      }

      await link.settled();
      expect(host.edited.text()).toBe(editor.twin.edited.text());
      if (host.edited.history.isDirty)
        expect(parseText('', await editor.journalled())).toEqual(editor.twin.edited.written);
      cold.want(new Map());
      cold.want(creationsToBake(host.world, CELL), 'open');
      expect(await meshesOf(host.bakery)).toEqual(await meshesOf(cold));
      await editor.save();

      await editor.begin(STANDARD);
      await link.settled();
      // A pool keeps what earlier worlds needed, such as uniforms for more shadows, for so many new graphs.
      for (let graphs = 0; graphs <= PATIENCE; graphs++) {
        viewer.compact();
        await viewer.captureNext();
      }
      // The measured picture then has all of its passes, the shadow's too.
      await editor.begin(STANDARD);
      await link.settled();
      pictures.push(await viewer.capture());
      readings.push(await gauge(viewer.device));
      if (IS_LONG)
        console.log(
          JSON.stringify({ ...counts, ...readings.at(-1) }, (_, x) => +x.toFixed?.(2) || x),
        );
    }

    expect(Object.values(counts)).not.toContain(0);
    expect(new Set(new Uint32Array(pictures[0].rgba.buffer)).size).toBeGreaterThan(9);
    expect(pictures.map((picture) => differingPixels(picture, pictures[0]))).toEqual(
      pictures.map(() => 0),
    );
    const [first, last] = [readings[LOSSES], readings.at(-1)];
    expect(first.gpuObjects).toBeGreaterThan(0);
    for (const [name, slack] of Object.entries(SLACK))
      expect.soft(last[name] - first[name], name).toBeLessThanOrEqual(slack);
  },
  120_000 + 200 * EDITS,
);
