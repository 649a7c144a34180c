import { Refusal } from '../refusal';
import { explain } from './explain';
import { type Fault, pointerOf } from './fault';
import { faultsOfReferences } from './references';
import { FORMAT_VERSION, type World, worldSchema } from './schema';
import { isObject } from './schema-parts';
import { locator, parseText } from './text';

const MOST_FAULTS_SHOWN = 8;

/**
 * Reads a world file's text, or refuses it with a line for each fault: the file, line and column,
 * the key path, and the cause.
 */
export function readWorld(file: string, text: string): World {
  const document = parseText(file, text);
  if (isObject(document) && typeof document.kiln === 'number' && document.kiln > FORMAT_VERSION) {
    const cause =
      `this world is in format ${document.kiln}, which is newer than this Kiln reads ` +
      `(${FORMAT_VERSION}). Update Kiln to open it.`;
    refuseAny(file, text, [{ path: ['kiln'], cause }]);
  }
  const { data, error } = worldSchema.safeParse(document);
  refuseAny(
    file,
    text,
    error ? explain(error.issues.slice(0, 1000), document) : faultsOfReferences(data),
  );
  return data!;
}

function refuseAny(file: string, text: string, faults: Iterable<Fault>): void {
  const lines: string[] = [];
  let placeOf: ReturnType<typeof locator> | undefined;
  for (const { path, cause } of faults) {
    if (lines.length === MOST_FAULTS_SHOWN) {
      lines.push(`${file}: and more`);
      break;
    }
    placeOf ??= locator(file, text);
    // Control characters in a key stay escaped, so that they cannot steer a terminal.
    const pointer = JSON.stringify(pointerOf(path)).slice(1, -1) || 'the world';
    lines.push(`${placeOf(path)}: ${pointer}: ${cause}`);
  }
  if (lines.length > 0) throw new Refusal(lines.join('\n'));
}
