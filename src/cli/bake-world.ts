import { type BakeOptions, Bakery } from '../main/bake/bakery';
import type { Bakes } from '../main/bake/parts';
import { problemsOf, refuseErrors } from '../main/bake/problems';
import { creationsToBake, type OpenWorld, openWorld, withOnly } from '../main/open-world';
import type { Problem } from '../shared/protocol/status';
import { sayUnexpectedMiss, showProgress, warn } from './terminal';

export interface BakedWorld {
  readonly world: OpenWorld;
  readonly bakes: Bakes;
  readonly warnings: readonly Problem[];
  readonly threads: number;
  /** Wall time from the loaded document to the last contoured chunk. */
  readonly contourMs: number;
  /** Puts the bakes in the store, with such levels as they have by then. */
  readonly save: () => Promise<void>;
}

/** Bakes with a progress bar, says the warnings, and refuses if any creation is refused. */
export async function bakeWorld(
  path: string,
  options: BakeOptions & { creation?: string },
): Promise<BakedWorld> {
  const bakery: Bakery = new Bakery(
    { onMiss: sayUnexpectedMiss, ...options },
    { onChange: () => showProgress(bakery.progress) },
  );
  const whole = await openWorld(path);
  const world = options.creation === undefined ? whole : withOnly(whole, options.creation);

  const start = performance.now();
  bakery.want(creationsToBake(world, options.cell));
  await bakery.settled();
  const contourMs = performance.now() - start;

  const problems = problemsOf(world, bakery.bakes);
  warn(problems);
  const save = (): Promise<void> => bakery.save();
  // One refused creation need not cost the others' work.
  if (problems.some(({ severity }) => severity === 'error')) await save();
  refuseErrors(problems);
  return {
    world,
    bakes: bakery.bakes,
    warnings: problems,
    threads: bakery.threads,
    contourMs,
    save,
  };
}
