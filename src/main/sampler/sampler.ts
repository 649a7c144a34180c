import type { MessagePort } from 'node:worker_threads';

import type { SamplerName } from '../../shared/protocol/sampler';
import type { CancelFlag } from '../bake/jobs';

/** Where a bake's lattice samples come from. No two agree to the bit, so a mesh keeps to one. */
export interface Sampler {
  readonly name: SamplerName;
  /** For the store: the same wherever the samples are. It may wait for a device. */
  key(): Promise<string>;
  /** For one job, whose thread asks for samples there and closes it. Without it, a thread takes its own. */
  channel?(cancelled: CancelFlag): MessagePort;
}

export const CPU_SAMPLER: Sampler = { name: 'cpu', key: () => Promise.resolve('cpu') };
