import { SAMPLERS } from '../../shared/protocol/sampler';
import { rememberSampler } from '../workspace';
import { oneOf, optional } from './arguments';
import { defineCommand } from './command';

export const samplerCommand = defineCommand({
  name: 'world.sampler',
  summary:
    'Chooses what samples the field, and bakes again with it. An editor remembers the choice. ' +
    'With no name, says which is in use.',
  args: { name: optional(oneOf(SAMPLERS)) },
  async run({ name }, { host }) {
    const { sampling } = host;
    if (name) await sampling.choose(name);
    if (name && host.options.watch) await rememberSampler(name);
    const [sampler, adapter] = [sampling.current.name, sampling.adapter];
    return {
      text: `sampler: ${sampler}${adapter ? ` (${adapter})` : ''}`,
      data: { sampler, adapter: adapter ?? null },
    };
  },
});
