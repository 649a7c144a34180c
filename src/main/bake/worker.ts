/** A bake thread. An error that is no refusal ends it, and the pool reports that. */
import { parentPort } from 'node:worker_threads';

import { compile, type Compiled } from '../../shared/document/compile';
import type { Creation } from '../../shared/document/schema';
import { censusOf, lipschitzOf } from '../../shared/field/analysis';
import { SimdEvaluator } from '../../shared/field/simd-evaluator';
import { Mesher } from '../../shared/mesh/mesher';
import { survey } from '../../shared/mesh/survey';
import { Refusal } from '../../shared/refusal';
import type { FieldJobs, ProgramFacts, Reply, Request, Subject } from './jobs';

const evaluator = new SimdEvaluator();

function factsOf({ program, bounds }: Compiled): ProgramFacts {
  return {
    palette: program.palette,
    sources: program.sources,
    bounds,
    instructions: program.root?.weight ?? 0,
    lipschitz: lipschitzOf(program.root),
    ...censusOf(program.root),
  };
}

function jobsFor({ creation, cancelled }: Subject): FieldJobs {
  const compiled = compile(JSON.parse(creation) as Creation);
  const mesher = new Mesher(compiled.program, compiled.bounds, compiled.cell, evaluator);
  const checkpoint = (): void => {
    if (Atomics.load(cancelled, 0)) throw new Refusal('the bake was cancelled');
  };
  return {
    survey: (most) => ({ facts: factsOf(compiled), survey: survey(mesher, most, checkpoint) }),
    contour: (origins) => origins.map((origin) => mesher.contour(origin, checkpoint)),
  };
}

let jobs: FieldJobs | undefined;

async function answer({ subject, job, input }: Request): Promise<Reply> {
  try {
    if (job !== 'survey' && job !== 'contour') {
      const { levelWork } = await import('../../shared/mesh/levels/hierarchy');
      return { output: await levelWork[job](input as never) };
    }
    if (subject) jobs = jobsFor(subject);
    return { output: jobs![job](input as never) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

// The chunks are copied. Once a thread has given any buffer away, V8 checks every access to every
// typed array in it, which costs the mesher far more than the copies do.
parentPort!.on('message', (request: Request) => {
  void answer(request).then((reply) => parentPort!.postMessage(reply));
});
