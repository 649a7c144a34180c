/** The field's vocabulary. The schema, the instruction set and the reference page follow from it. */
import { Refusal } from '../refusal';
import { quoted, suggestion } from '../wording';

export { BLENDS } from './blends';
export { MODIFIERS } from './modifiers';
export { SEAMS } from './seams';
export { SHAPES } from './shapes';

export function namesOf(definitions: readonly { name: string }[]): string[] {
  return definitions.map((definition) => definition.name);
}

/** Refuses a name that is not there. Nothing falls back to another definition. */
export function named<T extends { name: string }>(
  definitions: readonly T[],
  kind: string,
  name: string,
): T {
  const found = definitions.find((definition) => definition.name === name);
  if (found) return found;
  throw new Refusal(`unknown ${kind} ${quoted(name)}. ${suggestion(name, namesOf(definitions))}`);
}
