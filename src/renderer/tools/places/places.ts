/**
 * What has a place but no solid, and is drawn in wires: empties, spawn points, teleports and characters,
 * and a creation's slots and colliders. Only the page chooses them. Faces and cameras are chosen and moved
 * as these are, and are drawn by `views/`.
 */
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import {
  isPartPath,
  isSlotPath,
  isViewPath,
  isWiredPath,
  PLACE_RECORDS,
} from '../../../shared/document/paths';
import { entryAt, isHidden } from '../../../shared/document/written';
import type { Bench } from '../bench';
import type { Lens } from '../lens';
import { carrierFrame } from '../motion/posed';
import { type Kind, kindOf } from '../outline/labels';
import { type Copy, copyOf, shownCopy, type Thing } from '../scene/entered';
import { frameOfThing } from '../scene/outlines';
import { distance } from '../space';

/** Of more, those nearest to the view's target are shown. */
const MOST_SHOWN = 200;

/** A slot's `entry` has its pivot as its position. */
export interface Place extends Thing {
  readonly kind: Kind;
  /** That shows a slot or a collider. */
  readonly copy?: Copy;
}

/** Nothing for what is hidden, or is part of a creation that stands nowhere. */
export function placeAt(bench: Bench, path: KeyPath, shownOn?: Copy): Place | undefined {
  const work = bench.work();
  const entry = entryAt(work.document, path);
  if (!entry || isHidden(work.document, path)) return undefined;
  const kind = kindOf(path, entry);
  if (!isPartPath(path)) return { kind, path, entry, outer: carrierFrame(bench, entry) };
  const copy = shownOn ?? shownCopy(work, String(path[1]));
  if (!copy) return undefined;
  const slot = (isSlotPath(path) ? path[3] : entry.slot) as string | undefined;
  const outer = carrierFrame(bench, { parent: copy.id, slot });
  return {
    kind,
    path,
    copy,
    outer,
    entry: isSlotPath(path) ? { ...entry, position: entry.pivot } : entry,
  };
}

export function chosenPlaces(bench: Bench): Place[] {
  return bench.others().flatMap((path) => (isWiredPath(path) && placeAt(bench, path)) || []);
}

function pathsIn(document: JsonObject, list: KeyPath): KeyPath[] {
  const entries = entryAt(document, list) ?? {};
  return (Array.isArray(entries) ? [...entries.keys()] : Object.keys(entries)).map((key) => [
    ...list,
    key,
  ]);
}

/** The world's, unless a creation is being sculpted; and the parts of that, or of the one selected placement. In play, only the chosen. */
export function shownPlaces(bench: Bench, lens: Lens): Place[] {
  if (bench.isPlaying()) return chosenPlaces(bench).filter(({ path }) => !isViewPath(path));
  const { document, entered, selection } = bench.work();
  const copy =
    copyOf(
      document,
      entered ?? (selection.placements.length === 1 ? selection.placements[0] : undefined),
    ) ?? chosenPlaces(bench).at(0)?.copy;
  const lists = [
    ...(entered === undefined ? PLACE_RECORDS.map((section) => [section]) : []),
    ...(copy ? ['slots', 'colliders'].map((key) => ['creations', copy.creation, key]) : []),
  ];
  const all = lists
    .flatMap((list) => pathsIn(document, list))
    .flatMap((path) => placeAt(bench, path, copy) ?? []);
  if (all.length <= MOST_SHOWN) return all;
  return all
    .map((place) => ({ place, away: distance(frameOfThing(place).origin, lens.pose.target) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_SHOWN)
    .map(({ place }) => place);
}
