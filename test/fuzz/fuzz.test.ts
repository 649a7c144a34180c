/** The first seeds of each fuzzer. `npm run fuzz` runs 100,000. */
import { afterAll, beforeAll, expect, test } from 'vitest';

import { CAPS, openFuzzer } from './harness';
import { PARSERS } from './names';

const INPUTS = Number(process.env.KILN_FUZZ_INPUTS ?? 100);

let fuzzer;
beforeAll(async () => void (fuzzer = await openFuzzer()));
afterAll(() => fuzzer.close());

test.each(PARSERS)('%s: damaged input is taken or clearly refused', async (name) => {
  const { inputs, taken, findings } = await fuzzer.fuzz(name, INPUTS);
  expect(findings).toEqual([]);
  expect(inputs).toBe(INPUTS);
  // Otherwise the damage is too mild, or never gets past the first check.
  expect(taken).toBeGreaterThan(0);
  expect(taken).toBeLessThan(INPUTS);
});

test.each([
  [0, /TypeError/, {}],
  [1, /a user would be told/, {}],
  [2, /the process ended.*nobody waits for this/s, {}],
  [3, /time past the cap/, { seconds: 0.1 }],
  [4, /time past the cap/, { seconds: 0.05 }],
  [5, /memory past the cap/, { megabytes: 160 }],
])('the harness finds planted fault %i: %s', async (first, cause, caps) => {
  const { findings } = await fuzzer.fuzz('planted', 1, { first, caps: { ...CAPS, ...caps } });
  expect(findings).toEqual([{ number: first, cause: expect.stringMatching(cause) }]);
});
