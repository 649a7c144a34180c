/** Turns the ops that someone asks for into the ops that a world document takes. */
import { z } from 'zod';

import type { Op } from '../protocol/edits';
import { Refusal } from '../refusal';
import { align } from './align';
import { diff } from './diff';
import { Draft, originOf } from './draft';
import { childOf, isList, type JsonObject, plainCopy, usableKey, valueAt } from './json';
import { freeIds, implicitPlacements } from './placements';
import { NO_ID } from './schema';
import { isObject } from './schema-parts';

const index = z.int().min(0);
const key = z.string().transform(usableKey);
const path = z.array(z.union([index, key]));

export const opsSchema = z.array(
  z.discriminatedUnion('op', [
    z.object({ op: z.literal('set'), path, value: z.unknown() }),
    z.object({ op: z.literal('insert'), path, value: z.unknown(), at: index.optional() }),
    z.object({ op: z.literal('remove'), path }),
    z.object({ op: z.literal('move'), path, to: path }),
    z.object({ op: z.literal('rename'), path, key, at: index.optional() }),
  ]),
);

const PLACEMENTS = ['placements'];

/**
 * Applies ops, and with them those that the format asks for: implicit placements are written out
 * before they change, and a new placement gets an id. The result is not validated.
 */
export function transact(before: JsonObject, asked: readonly Op[]): Draft<JsonObject> {
  const { data: ops, error } = opsSchema.safeParse(asked);
  if (error) throw new Refusal(`these are not ops: ${z.prettifyError(error)}`);
  const draft = new Draft(before);
  for (const op of ops) {
    if (op.path[0] === 'placements' && op.path.length > 1) writeOutPlacements(draft, before);
    if (op.op !== 'set' && op.op !== 'insert') {
      draft.apply([op]);
      continue;
    }
    const value = plainCopy(op.value, op.path.at(-1));
    // As a diff, what a large `set` leaves the same keeps its identity and its lines in the file.
    draft.apply(
      op.op === 'set' ? diff(valueAt(draft.document, op.path), value, op.path) : [{ ...op, value }],
    );
  }
  if (before.placements === undefined && childOf(draft.document, 'creations') !== before.creations)
    writeOutPlacements(draft, before, 'if an id would shift');
  giveIds(draft, before);
  return draft;
}

/** Each creation keeps the id that it had `before`, under whatever name. */
function writeOutPlacements(
  draft: Draft<JsonObject>,
  before: JsonObject,
  only?: 'if an id would shift',
): void {
  const { document } = draft;
  if (!isObject(document) || document.placements !== undefined || !isObject(document.creations))
    return;
  const { creations } = document;
  const earlier = Object.values(before.creations as Record<string, object>);
  const ids = new Map(earlier.map((creation, i) => [originOf(creation), i + 1]));
  const idOf = (name: string): number | undefined => ids.get(originOf(creations[name] as object));
  const implicit = implicitPlacements(creations);
  if (only && implicit.every(({ id, creation }) => (idOf(creation) ?? id) === id)) return;
  let last = earlier.length;
  const value = implicit.map(({ creation }) => ({ id: idOf(creation) ?? ++last, creation }));
  const at = Object.keys(document).indexOf('creations') + 1;
  draft.apply([{ op: 'insert', path: PLACEMENTS, value, at }]);
}

/** Hands out ids above all of these, so that a new placement is not taken for one just removed. */
export function newIds(placements: readonly unknown[]): () => number {
  let highest = 0;
  for (const placement of placements) {
    const id = (placement as JsonObject | null)?.id;
    if (typeof id === 'number' && id > highest) highest = id;
  }
  let lowestFree: (() => number) | undefined;
  return () =>
    ++highest < NO_ID ? highest : (lowestFree ??= freeIds(placements.filter(isObject)))();
}

function idOps(indices: readonly number[], nextId: () => number): Op[] {
  return indices.map((i) => ({
    op: 'insert',
    path: [...PLACEMENTS, i, 'id'],
    value: nextId(),
    at: 0,
  }));
}

function lacksId(placement: unknown): boolean {
  return isObject(placement) && placement.id === undefined;
}

function giveIds(draft: Draft<JsonObject>, before: JsonObject): void {
  const placements = childOf(draft.document, 'placements');
  if (!isList(placements) || placements === before.placements) return;
  const { added } = align((before.placements ?? []) as unknown[], placements);
  const lacking = added.filter((i) => lacksId(placements[i]));
  if (lacking.length > 0) draft.apply(idOps(lacking, newIds(placements)));
}

/** A document that was just read, with the ids that `placementsOf` gives. */
export function withIds(written: JsonObject): JsonObject {
  const placements = written.placements as readonly JsonObject[] | undefined;
  if (!placements?.some(lacksId)) return written;
  const nextId = freeIds(placements);
  return {
    ...written,
    placements: placements.map((entry) => (lacksId(entry) ? { id: nextId(), ...entry } : entry)),
  };
}
