/** The package's main entry. Every name here is a promise to its users. */
import { dirname } from 'node:path';

import { readText } from '../main/files';
import { plainCopy } from '../shared/document/json';
import { readDocument } from '../shared/document/read';
import type { WorldDocument } from './generated/document';
import { LibraryWorld, readWritten } from './library-world';
import { checkedOptions } from './options';
import type { World, WorldOptions } from './types';

export { Refusal } from '../shared/refusal';
export type { SolidNode, WorldDocument } from './generated/document';
export type * from './types';

/** Checks a document, and makes a world of a copy of it. It throws a `Refusal` with each fault's key path. */
export function createWorld(document: WorldDocument, options: WorldOptions = {}): World {
  return new LibraryWorld('the world', readWritten(plainCopy(document)), checkedOptions(options));
}

/** Reads a `.world.json` file. It rejects with a `Refusal` that has each fault's line and key path. */
export async function openWorld(
  path: string,
  options: Omit<WorldOptions, 'folder'> = {},
): Promise<World> {
  const checked = { ...checkedOptions(options), folder: dirname(path) };
  return new LibraryWorld(path, readDocument(path, await readText(path)), checked);
}
