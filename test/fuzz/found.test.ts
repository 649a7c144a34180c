/** Rare findings, which the first seeds do not meet. */
import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';

import { encode } from 'cbor-x';
import { expect, onTestFinished, test, vi } from 'vitest';

import { readPng } from '../../src/main/assets/png';
import { Host } from '../../src/main/host';
import { serveView } from '../../src/main/session';
import { Shelf } from '../../src/main/store/shelf';
import { drawingOf } from '../../src/shared/assets/svg/drawing';
import { connect, directChannel } from '../../src/shared/protocol/port';
import { socketPort } from '../../src/shared/protocol/socket-port';
import { scratchFolder } from '../support/kiln';
import { greyPng, svgOf } from '../support/test-files';

function scratch() {
  const made = scratchFolder();
  onTestFinished(made.remove);
  return made;
}

test("a stored record under another's name reads as missing", async () => {
  const shelf = new Shelf(scratch().folder, 1000);
  const [key, other] = [await shelf.write('a'), 'f'.repeat(40)];
  mkdirSync(dirname(shelf.pathOf(other)), { recursive: true });
  copyFileSync(shelf.pathOf(key), shelf.pathOf(other));
  expect([await shelf.read(key), await shelf.read(other)]).toEqual(['a', undefined]);
});

test("a PNG's second header cannot give it a size that was never checked", () => {
  const [small, large] = [1, 9].map((side) => Buffer.from(greyPng(side, side, () => 1)));
  const both = Buffer.concat([small.subarray(0, 33), large.subarray(8, 33), small.subarray(33)]);
  expect(() => readPng(both)).toThrow('it has two headers');
});

test('a path that rounds to level runs, which double back, comes to an end', () => {
  const svg = svgOf('<path d="M1 1q1000000 0 4 2t9 9L1 60c1 1 2 1 3 0s1 1 2 2a2 1 30 0 1 1 1z"/>');
  expect(() => drawingOf(svg, { width: 1, tolerance: 0.01 })).toThrow('it paints no area');
});

test.each([null, { t: 'q', m: { toString: 0 }, a: [] }, { t: 'q', m: 'text', a: { length: 1e8 } }])(
  'a socket that carries %j is closed',
  (message) => {
    const [listeners, close, onMessage] = [{}, vi.fn(), vi.fn()];
    const addEventListener = (type, listener) => (listeners[type] = listener);
    socketPort({ close, addEventListener }).listen(onMessage);
    listeners.message({ data: new Uint8Array(encode(message)).buffer });
    expect([close.mock.calls.length, onMessage.mock.calls.length]).toEqual([1, 0]);
  },
);

test('a page cannot call what every object has, or measure what is no node', async () => {
  const path = scratch().write('w.world.json', {
    creations: { a: { shapes: [] } },
    placements: [],
  });
  const host = await Host.open(path, { cache: false });
  onTestFinished(() => host.close());
  const [hostEnd, pageEnd] = directChannel();
  serveView(host, hostEnd);
  const page = connect(pageEnd, {});
  await expect(page.$call('valueOf')).rejects.toThrow('not found');
  const nodes = [{ creation: 'a', path: ['shapes'] }];
  expect(await page.measure({ placements: [], nodes })).toEqual({ size: null, volume: null });
});
