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
