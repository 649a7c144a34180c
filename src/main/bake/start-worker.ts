/** It imports next to nothing, so that a first thread can load while the rest of the program does. */
import { Worker } from 'node:worker_threads';

import workerPath from './worker?modulePath';

/** With a second importer the path would get a chunk of its own, named like the worker's. */
export { workerPath };

let spare: Worker | undefined;

function started(): Worker {
  // A program that uses the library may have flags, such as --input-type, that no thread can start with.
  const worker = new Worker(workerPath, { execArgv: [] });
  // An idle thread does not keep the process alive, so a pool needs no closing.
  worker.unref();
  return worker;
}

/** One that fails before it is taken is dropped. Its successor then fails in front of a job. */
export function startSpareWorker(): void {
  const worker = (spare ??= started());
  worker.once('error', () => {
    if (spare === worker) spare = undefined;
  });
}

export function takeWorker(): Worker {
  const worker = spare ?? started();
  spare = undefined;
  return worker;
}
