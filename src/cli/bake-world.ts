import type { Bake } from '../main/bake/bake';
import { type BakeOptions, Bakery } from '../main/bake/bakery';
import { problemsOf, refuseErrors } from '../main/bake/problems';
import { creationsToBake, type OpenWorld, openWorld, withOnly } from '../main/open-world';
import type { Problem } from '../shared/protocol/status';
import { showProgress, warn } from './terminal';

export interface BakedWorld {
  readonly world: OpenWorld;
  readonly bakes: ReadonlyMap<string, Bake>;
  readonly warnings: readonly Problem[];
  readonly threads: number;
  /** Wall time from the loaded document to the last contoured chunk. */
  readonly contourMs: number;
}

/** Bakes with a progress bar, says the warnings, and refuses if any creation is refused. */
export async function bakeWorld(
  path: string,
  options: BakeOptions & { creation?: string },
): Promise<BakedWorld> {
  const bakery = new Bakery(options, () => showProgress(bakery.progress));
  const whole = await openWorld(path);
  const world = options.creation === undefined ? whole : withOnly(whole, options.creation);

  const start = performance.now();
  bakery.want(creationsToBake(world, options.cell));
  await bakery.settled();
  const contourMs = performance.now() - start;

  const problems = problemsOf(world, bakery.bakes);
  warn(problems);
  refuseErrors(problems);
  return { world, bakes: bakery.bakes, warnings: problems, threads: bakery.threads, contourMs };
}
