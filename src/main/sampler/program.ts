/** The sampler's shader. It decides what a stored mesh holds, so only a new build changes it. */
import { createHash } from 'node:crypto';

import instructions from '../../../shaders/generated/instructions.wgsl?raw';
import kernels from '../../../shaders/generated/kernels.wgsl?raw';
import registers from '../../../shaders/sampler/registers.wgsl?raw';
import sample from '../../../shaders/sampler/sample.wgsl?raw';
import words from '../../../shaders/sampler/words.wgsl?raw';
import { joined } from './joined';

/** `sampler/sample.wgsl` and all that it imports. */
export const SAMPLER_SOURCES = [instructions, words, registers, kernels, sample];

export const SAMPLER_CODE = joined(SAMPLER_SOURCES);

export const SAMPLER_HASH = createHash('sha256').update(SAMPLER_CODE).digest('hex').slice(0, 8);
