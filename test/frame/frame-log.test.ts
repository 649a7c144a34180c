import { expect, test } from 'vitest';

import { FrameLog } from '../../src/renderer/frame/measure/frame-log';

test('the log keeps the times of 600 frames, and the passes of 60', () => {
  const log = new FrameLog();
  for (let waitMs = 1; waitMs <= 700; waitMs++) log.add({ waitMs, passes: [{ label: 'shade' }] });
  expect(log.drawn).toBe(700);
  expect(log.frames.map(({ waitMs }) => waitMs)).toEqual(
    Array.from({ length: 600 }, (_, i) => i + 101),
  );
  expect(log.frames.map(({ passes }) => passes.length)).toEqual([
    ...Array(540).fill(0),
    ...Array(60).fill(1),
  ]);
});
