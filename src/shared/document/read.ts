import { Refusal } from '../refusal';
import { excessOf } from './excess';
import { explain } from './explain';
import { type Fault, firstFaults, shownPointer, TextRefusal } from './fault';
import type { JsonObject } from './json';
import { faultsOfReferences } from './references';
import { FORMAT_VERSION, type World, worldSchema } from './schema';
import { isObject } from './schema-parts';
import { locator, parseText } from './text';

/** In characters. A shorter world is checked sooner than zod can compile its checks. */
const WORTH_COMPILING = 200_000;

export interface Reading {
  /** As the text has it, with no defaults filled in. */
  readonly written: JsonObject;
  readonly document: World;
}

/**
 * Reads a world file's text, or refuses it with a line for each fault: the file, line and column,
 * the key path, and the cause.
 */
export function readDocument(file: string, text: string): Reading {
  const written = parseText(file, text);
  if (isObject(written) && typeof written.kiln === 'number' && written.kiln > FORMAT_VERSION) {
    const cause =
      `this world is in format ${written.kiln}, which is newer than this Kiln reads ` +
      `(${FORMAT_VERSION}). Update Kiln to open it.`;
    refuseAny(file, text, [{ path: ['kiln'], cause }]);
  }
  const excess = excessOf(written);
  // With no line, since finding that would take a tree of the whole text.
  if (excess) throw new Refusal(`${file}: ${shownPointer(excess.path)}: ${excess.cause}`);
  const { data, error } = worldSchema.safeParse(written, {
    jitless: text.length < WORTH_COMPILING,
  });
  refuseAny(
    file,
    text,
    error ? explain(error.issues.slice(0, 1000), written) : faultsOfReferences(data),
  );
  return { written: written as JsonObject, document: data! };
}

export function readWorld(file: string, text: string): World {
  return readDocument(file, text).document;
}

function refuseAny(file: string, text: string, faults: Iterable<Fault>): void {
  const first = firstFaults(faults);
  if (first.length === 0) return;
  const placeOf = locator(text);
  throw new TextRefusal(
    file,
    first.map(({ path, cause }) => ({
      ...placeOf(path),
      message: `${shownPointer(path)}: ${cause}`,
    })),
  );
}
