import type { KeyPath } from '../../shared/document/fault';
import { isRigPath, ridersOf, usesOf } from '../../shared/document/motion/references';
import { isNamedPath, isPlacementPath, outermost } from '../../shared/document/paths';
import { PARENTED_RECORDS, playReferencesTo } from '../../shared/document/play/references';
import type { Op } from '../../shared/protocol/edits';
import { referencesTo } from './structure';
import type { Targets } from './targets';

/** A placement takes all whose parent it is with it, and a creation its placements. A material or a slot leaves its nodes. */
export function removal(targets: Targets, paths: readonly KeyPath[]): Op[] {
  const { document, placements, written } = targets.edited;
  const creations = new Set(
    paths.filter((path) => path.length === 2 && path[0] === 'creations').map((path) => path[1]),
  );
  const ids = paths.filter(isPlacementPath).map((path) => targets.placementId(path));
  // An implicit placement goes with its creation by itself.
  if (creations.size > 0 && written.placements !== undefined) {
    for (const { id, creation } of placements.entries) if (creations.has(creation)) ids.push(id);
  }
  const gone = placements.withDescendants(ids);
  const family = [...gone].map((id) => targets.placementPath(id));
  const empties = PARENTED_RECORDS.flatMap((section) =>
    Object.entries<{ parent?: number }>(document[section] ?? {})
      .filter(([, { parent }]) => parent !== undefined && gone.has(parent))
      .map(([name]) => [section, name]),
  );
  const uses = paths
    .filter((path) => isNamedPath(path) && path[0] === 'materials')
    .flatMap((path) => referencesTo(targets, path));
  for (const path of [...paths.filter(isNamedPath), ...empties])
    uses.push(...playReferencesTo(written, path));
  for (const { values, keys } of paths
    .filter(isRigPath)
    .map((path) => usesOf(targets.written, path)))
    uses.push(...values, ...keys);
  uses.push(...ridersOf(written, gone));
  // From the end, so that no removal shifts a later one, and placements go before their creations.
  return outermost([...targets.unlocked([...paths, ...family]), ...empties, ...uses])
    .reverse()
    .map((path) => ({ op: 'remove', path }));
}
