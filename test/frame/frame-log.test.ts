import { expect, test } from 'vitest';

import { FrameLog } from '../../src/renderer/frame/measure/frame-log';
import { Meter } from '../../src/renderer/frame/measure/meter';
import { around, collectGarbage } from '../soak/gauges';
import { openView, town } from '../support/view';

test('the log keeps the last 600 frames', () => {
  const log = new FrameLog();
  for (let waitMs = 1; waitMs <= 700; waitMs++) log.add({ waitMs });
  expect(log.drawn).toBe(700);
  expect(log.frames.map(({ waitMs }) => waitMs)).toEqual(
    Array.from({ length: 600 }, (_, i) => i + 101),
  );
});

test("a frame's counts outlive its graph, and do not keep it", async () => {
  const { viewer } = await openView(town(2), { width: 32, height: 24 });
  viewer.change({ debugView: 'normal' });
  const graphs = [];
  around(Meter.prototype, 'encode', (encode, _meter, graph) => {
    graphs.push(new WeakRef(graph));
    return encode();
  });
  for (let frames = 0; frames < 3; frames++) {
    viewer.compact();
    await viewer.captureNext();
  }
  await collectGarbage();
  expect(graphs[0].deref()).toBeUndefined();
  const [{ passes }] = viewer.history().frames.slice(-3);
  expect(passes.some(({ counters }) => counters['triangles.drawn'] > 0)).toBe(true);
});
