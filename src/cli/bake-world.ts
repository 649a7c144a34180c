import { type BakeOptions, Bakery } from '../main/bake/bakery';
import type { Bakes } from '../main/bake/parts';
import { problemsOf, refuseErrors } from '../main/bake/problems';
import { creationsToBake, type OpenWorld, openWorld, withOnly } from '../main/open-world';
import { CPU_SAMPLER } from '../main/sampler/sampler';
import type { Sampling } from '../main/sampler/sampling';
import type { SamplerName } from '../shared/protocol/sampler';
import type { Problem } from '../shared/protocol/status';
import { sayUnexpectedMiss, showProgress, warn } from './terminal';

export interface BakedWorld {
  readonly world: OpenWorld;
  readonly bakes: Bakes;
  readonly bakery: Bakery;
  readonly warnings: readonly Problem[];
  /** Those of them that are about no creation. */
  readonly samplerWarnings: readonly Problem[];
  readonly threads: number;
  /** The one that made the meshes, which is the CPU if the GPU failed. */
  readonly sampler: SamplerName;
  /** Wall time from the loaded document to the last contoured chunk. */
  readonly contourMs: number;
  /** Puts the bakes in the store, with such levels as they have by then. */
  readonly save: () => Promise<void>;
}

/** Bakes one world after another with a progress bar. Its `warnings` are every problem, and are not said. */
export function terminalBaker(options: BakeOptions): (world: OpenWorld) => Promise<BakedWorld> {
  let sampling: Sampling | undefined = undefined;
  const bakery: Bakery = new Bakery(
    { onMiss: sayUnexpectedMiss, defersLevels: true, ...options },
    {
      onChange: () => showProgress(bakery.progress),
      sampler: () => sampling?.current ?? CPU_SAMPLER,
    },
  );
  return async (world) => {
    const start = performance.now();
    const want = (): void => bakery.want(creationsToBake(world, options.cell));
    if (options.sampler === 'gpu')
      sampling = await (await import('./dawn-holder')).samplingOnDawn(want);
    want();
    await bakery.settled();
    const contourMs = performance.now() - start;
    sampling?.close();
    const samplerWarnings = sampling?.problems ?? [];
    return {
      world,
      bakes: bakery.bakes,
      bakery,
      samplerWarnings,
      warnings: [...problemsOf(world, bakery.bakes), ...samplerWarnings],
      threads: bakery.threads,
      sampler: bakery.sampler.name,
      contourMs,
      save: () => bakery.save(),
    };
  };
}

/** Says the warnings, and refuses if any creation is refused. */
export async function bakeWorld(
  path: string,
  options: BakeOptions & { creation?: string; isQuiet?: boolean },
): Promise<BakedWorld> {
  const bake = terminalBaker(options);
  const whole = await openWorld(path, options);
  const baked = await bake(
    options.creation === undefined ? whole : withOnly(whole, options.creation),
  );
  warn(options.isQuiet ? baked.samplerWarnings : baked.warnings);
  // One refused creation need not cost the others' work.
  if (baked.warnings.some(({ severity }) => severity === 'error')) await baked.save();
  refuseErrors(baked.warnings);
  return baked;
}
