/** The ops that put things elsewhere in the outline. Nothing moves in space. */
import type { Op } from '../protocol/edits';
import { Refusal } from '../refusal';
import type { KeyPath } from './fault';
import { frameOf, reframing } from './frames';
import { isList, type JsonObject, sameJson } from './json';
import { isPlacementPath, outermost, startsWith } from './paths';
import { nodeAddressOf } from './selection';
import { entryAt, isLocked, keyOps, lineageOf, parentPathOf, withoutDescendants } from './written';

export const PLACES = ['before', 'after', 'into'] as const;

export interface Destination {
  readonly place: (typeof PLACES)[number];
  /** `['placements']` is the world itself, into which placements go to have no parent. */
  readonly anchor: KeyPath;
  /** For nodes. Without it they have none, and with `true` each keeps its own. */
  readonly folder?: string | true;
}

/** Where the first of the things would be inserted, before any has been taken out. */
function slotOf(document: JsonObject, { place, anchor }: Destination): KeyPath {
  if (place !== 'into') {
    const index = anchor.at(-1);
    if (typeof index !== 'number') throw new Refusal('only the items of a list have an order');
    return [...anchor.slice(0, -1), index + Number(place === 'after')];
  }
  const list = anchor[0] === 'placements' ? ['placements'] : [...anchor, 'shapes'];
  const items = entryAt(document, list);
  if (!isList(items)) throw new Refusal('only a creation, a group or a placement holds things');
  return [...list, items.length];
}

function parentOf(document: JsonObject, { place, anchor }: Destination): KeyPath | undefined {
  if (place !== 'into') return parentPathOf(document, anchor);
  return isPlacementPath(anchor) || nodeAddressOf(anchor) ? anchor : undefined;
}

/** Why the things cannot go there, if they cannot. */
export function obstacleTo(
  document: JsonObject,
  paths: readonly KeyPath[],
  destination: Destination,
): string | undefined {
  const slot = slotOf(document, destination);
  const fits = (path: KeyPath): boolean =>
    nodeAddressOf(slot) ? !!nodeAddressOf(path) : sameJson(path.slice(0, -1), slot.slice(0, -1));
  if (!paths.every(fits)) return 'things go only among others of their kind';
  const parent = parentOf(document, destination);
  const around = new Set(parent && lineageOf(document, parent).map((at) => entryAt(document, at)));
  if (paths.some((path) => around.has(entryAt(document, path))))
    return 'nothing goes inside itself';
  if (paths.some((path) => isLocked(document, path))) return 'what is locked stays where it is';
  return undefined;
}

/**
 * From the last to the first, each in front of the one before. No removal then shifts a path that is
 * still to come, and only the slot and what lies behind it have to be followed.
 */
function moves(paths: readonly KeyPath[], slot: KeyPath): Op[] {
  const liesBehind = (path: KeyPath, item: KeyPath): boolean =>
    startsWith(path, item.slice(0, -1)) && Number(path[item.length - 1]) >= Number(item.at(-1));
  const to = [...slot];
  return paths.toReversed().flatMap((original, inserted): Op[] => {
    const path = [...original];
    if (liesBehind(original, slot)) (path[slot.length - 1] as number) += inserted;
    else if (liesBehind(slot, original)) (to[original.length - 1] as number)--;
    return sameJson(path, to) ? [] : [{ op: 'move', path, to: [...to] }];
  });
}

/** The things keep their order. One whose transform cannot say its old place keeps its numbers. */
export function putting(
  document: JsonObject,
  chosen: readonly KeyPath[],
  destination: Destination,
): Op[] {
  const obstacle = obstacleTo(document, chosen, destination);
  if (obstacle) throw new Refusal(obstacle);
  const paths = withoutDescendants(document, outermost(chosen));
  const parent = parentOf(document, destination);
  const frame = frameOf(document, parent);
  const { folder } = destination;
  const changes = paths.flatMap((path) => {
    const entry = entryAt(document, path)!;
    const from = frameOf(document, parentPathOf(document, path));
    const id = parent && entryAt(document, parent)!.id;
    const keys = isPlacementPath(path)
      ? { parent: id, slot: id === entry.parent ? entry.slot : undefined }
      : { folder: folder === true ? entry.folder : folder };
    return [...keyOps(path, entry, keys), ...(reframing(path, entry, from, frame) ?? [])];
  });
  return [...changes, ...moves(paths, slotOf(document, destination))];
}
