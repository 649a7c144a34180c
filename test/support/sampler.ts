/** Bakes whose samples come from Dawn, in this process. With no adapter they fail. */
import { onTestFinished } from 'vitest';

import { dawnDevice } from '../../src/cli/dawn';
import { dawnHolder } from '../../src/cli/dawn-holder';
import { Sampling } from '../../src/main/sampler/sampling';
import { soloBakery } from './live';

/** It counts what it is asked. `before` runs ahead of each batch, with its number and the device. */
export function watchedHolder({ before = () => {}, name } = {}) {
  const seen = { devices: [], batches: 0, compiles: 0, tableWords: 0 };
  const real = dawnHolder(async () => {
    seen.devices.push(await dawnDevice());
    return seen.devices.at(-1);
  });
  onTestFinished(() => real.closeSampler());
  const holder = {
    openSampler: () => real.openSampler().then((own) => name ?? own),
    closeSampler: () => real.closeSampler(),
    compileSampler: (code) => (seen.compiles++, real.compileSampler(code)),
    async sampleBricks(batch, tables) {
      before(++seen.batches, seen.devices.at(-1));
      for (const { words } of tables.added) seen.tableWords += words.length;
      return real.sampleBricks(batch, tables);
    },
  };
  return { holder, seen };
}

/** Like `soloBakery`. A change of sampler bakes the last creation again, as a host would. */
export function gpuBakery(holder, options = {}) {
  const sampling = new Sampling('gpu', () => solo.ask(solo.bakery.bakes.get('solid').creation));
  if (holder) sampling.holders.add(holder);
  const solo = soloBakery(options, { sampler: () => sampling.current });
  const settled = () => solo.bakery.settled().then(() => solo.bakery.bakes.get('solid'));
  return { ...solo, sampling, settled };
}
