import { Refusal } from '../refusal';

export type KeyPath = readonly (string | number)[];

/** Something wrong at one place in a document. */
export interface Fault {
  readonly path: KeyPath;
  readonly cause: string;
}

/** As RFC 6901 writes it. */
export function pointerOf(path: KeyPath): string {
  return path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** Control characters in a key stay escaped, so that they cannot steer a terminal. */
export function shownPointer(path: KeyPath): string {
  return JSON.stringify(pointerOf(path)).slice(1, -1) || 'the world';
}

export const MOST_FAULTS_SHOWN = 8;

/** Takes one more than are shown, which tells that there are more. */
export function firstFaults(faults: Iterable<Fault>): Fault[] {
  const first: Fault[] = [];
  for (const fault of faults) if (first.push(fault) > MOST_FAULTS_SHOWN) break;
  return first;
}

/** Refuses a document that has no text yet, with a line for each fault, if there are any. */
export function refuseFaults(faults: Iterable<Fault>): void {
  const lines = firstFaults(faults).map(({ path, cause }, i) =>
    i < MOST_FAULTS_SHOWN ? `${shownPointer(path)}: ${cause}` : 'and more',
  );
  if (lines.length > 0) throw new Refusal(lines.join('\n'));
}

/** A fault at its place in a text. Lines and columns count from 1. */
export interface TextFault {
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** Each line starts `file:line:column`, as editors and terminals link it. */
export class TextRefusal extends Refusal {
  readonly #faults: readonly TextFault[];

  constructor(file: string, faults: readonly TextFault[]) {
    const lines = faults.map(({ line, column, message }, i) =>
      i < MOST_FAULTS_SHOWN ? `${file}:${line}:${column}: ${message}` : `${file}: and more`,
    );
    super(lines.join('\n'));
    this.#faults = faults;
  }

  get faults(): readonly TextFault[] {
    return this.#faults;
  }
}
