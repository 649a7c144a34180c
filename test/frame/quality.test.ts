import { expect, test } from 'vitest';

import { HasteLadder } from '../../src/renderer/frame/haste';
import { adapterOf } from '../../src/renderer/frame/quality';
import { stillJitter } from '../../src/renderer/frame/temporal/jitter';
import { openView, town } from '../support/view';

test.each([2, 4, 16, 32, 64, 128])(
  'a window of %i samples has one in each equal part of a pixel, around its centre',
  (window) => {
    const points = Array.from({ length: window }, (_, sample) => stillJitter(sample, window));
    for (let across = 1; across <= window; across *= 2) {
      const parts = points.map(([x, y]) =>
        [Math.floor((x + 0.5) * across), Math.floor(((y + 0.5) * window) / across)].join(),
      );
      expect(new Set(parts).size).toBe(window);
    }
    for (const axis of [0, 1]) expect(points.reduce((sum, point) => sum + point[axis], 0)).toBe(0);
  },
);

test.each([
  ['google', 'swiftshader', '', 'software', 'low'],
  ['mesa', '', 'llvmpipe (LLVM 17.0.6, 256 bits)', 'software', 'low'],
  ['nvidia', 'ampere', '', 'discrete', 'high'],
  ['intel', 'gen-9', '', 'integrated', 'low'],
  ['intel', 'gen-12lp', '', 'integrated', 'medium'],
  ['intel', 'gen-12hp', '', 'discrete', 'high'],
  ['amd', 'rdna-2', '', 'integrated', 'medium'],
  ['amd', 'rdna-3', 'AMD Radeon RX 7800 XT', 'discrete', 'high'],
  ['qualcomm', 'adreno-7xx', '', 'integrated', 'low'],
  ['', '', '', 'integrated', 'medium'],
])(
  'the adapter "%s %s %s" is %s, and gets %s',
  (vendor, architecture, description, kind, quality) => {
    const names = { isFallbackAdapter: false, vendor, architecture, device: '', description };
    expect(adapterOf(names)).toEqual({ kind, quality });
  },
);

test('a drag gives up sharpness while its frames are slow, and regains it when they are quick', () => {
  const ladder = new HasteLadder(false);
  let now = 0;
  const drag = (frames, ms) => {
    for (let i = 0; i < frames; i++) ladder.note(now, (now += ms));
    return ladder.hasteAt(now)?.scale ?? 1;
  };
  expect([drag(50, 16), drag(1, 900), drag(50, 16)]).toEqual([1, 1, 1]);
  expect([drag(3, 60), drag(50, 25), drag(50, 300)]).toEqual([0.7, 0.7, 0.35]);
  expect(ladder.hasteAt(now + 1000)).toBeUndefined();
  expect(drag(100, 5)).toBe(1);
});

test("a preset sets the samples of a still, and auto returns to the adapter's", async () => {
  const { viewer, run } = await openView(town(1), { width: 16, height: 16 });
  const own = await run('world.quality');
  expect(own).toMatchObject({
    quality: adapterOf(viewer.device.adapterInfo).quality,
    overridden: false,
  });
  await run('world.quality low');
  let frames = 0;
  for (; viewer.isRestless; frames++) await viewer.captureNext();
  expect(frames).toBe(4);
  expect(await run('world.quality ultra')).toMatchObject({ samples: 64, overridden: true });
  expect(await run('world.quality auto')).toEqual(own);
  await expect(run('world.quality best')).rejects.toThrow('one of auto, low, medium, high, ultra');
});
