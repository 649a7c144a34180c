/** The keys that the timeline shows, in their own time: a placement's, or those of one clip of its creation. */
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import {
  keysAt,
  keysOps,
  keyTime,
  ownKeysPath,
  trackPath,
} from '../../../shared/document/motion/key-edits';
import type { Key } from '../../../shared/document/motion/keys';
import { entryAt, placementPathOf, withPlacements } from '../../../shared/document/written';
import { playedTime } from '../../../shared/motion/motion';
import { rigOf, timingOf } from '../../../shared/motion/rig';
import { durationOf, type Timing } from '../../../shared/motion/track';
import type { Creation } from '../../../shared/document/schema';
import { applyOps, type Op } from '../../../shared/protocol/edits';
import type { Preview } from '../../../shared/protocol/poses';
import type { Work } from '../bench';
import { labelOf } from '../outline/labels';
import { type Copy, copyOf, shownCopy } from '../scene/entered';
import { playingOf, riggingOf } from './posed';

export interface Lane {
  readonly label: string;
  /** Of the placement or the slot. */
  readonly owner: KeyPath;
  /** How many slots it hangs from. */
  readonly depth: number;
  readonly path: KeyPath;
  readonly keys: readonly Key[];
}

export interface Sheet extends Timing {
  readonly copy: Copy;
  /** Without one, it has the placement's own keys. */
  readonly clip: string | undefined;
  readonly lanes: readonly Lane[];
  /** From the view's time to its own. */
  readonly speed: number;
  readonly offset: number;
}

/** A key, by its lane's place and its time. */
export interface KeyAddress {
  readonly lane: number;
  readonly time: number;
}

/** In seconds. A loop is at its start again at its very end, so the view is kept just short of that. */
const SHORT_OF_END = 1e-9;

/** The placement that is selected, or that shows what is chosen or entered. */
export function copyInHand(work: Work, others: readonly KeyPath[]): Copy | undefined {
  const { document, selection, entered } = work;
  const [top, name] = others.at(0) ?? [];
  const creation = top === 'creations' ? String(name) : selection.nodes.at(0)?.creation;
  if (creation !== undefined) return shownCopy(work, creation);
  return copyOf(document, selection.placements.at(-1) ?? entered);
}

/** @param clip If its creation has no such clip, the sheet has the placement's own keys. */
export function sheetOf(document: JsonObject, copy: Copy, clip: string | undefined): Sheet {
  const { id, creation } = copy;
  const rigging = riggingOf(document, creation);
  if (clip === undefined || !Object.hasOwn(rigging.clips ?? {}, clip)) {
    const owner = placementPathOf(document, id)!;
    const [entry, path] = [entryAt(document, owner)!, ownKeysPath(owner)];
    const { keys = [], repeat = 'loop', speed = 1, offset = 0 } = playingOf(entry) ?? {};
    const lanes = [
      { label: labelOf(owner, entry), owner, depth: 0, path, keys: keysAt(document, path) },
    ];
    return { copy, clip: undefined, lanes, duration: durationOf(keys), repeat, speed, offset };
  }
  const slots = rigOf(rigging as Creation)?.slots ?? [];
  const lanesUnder = (parent: number, depth: number): Lane[] =>
    slots.flatMap(({ name, parent: own }, i) => {
      if (own !== parent) return [];
      const [owner, path] = [
        ['creations', creation, 'slots', name],
        trackPath(creation, clip, name),
      ];
      return [
        { label: name, owner, depth, path, keys: keysAt(document, path) },
        ...lanesUnder(i, depth + 1),
      ];
    });
  return {
    copy,
    clip,
    lanes: lanesUnder(-1, 0),
    ...timingOf(rigging.clips![clip]),
    speed: 1,
    offset: 0,
  };
}

export function playheadOf(sheet: Sheet, { time }: Preview): number {
  return keyTime(playedTime(sheet, time));
}

export function previewAt(sheet: Sheet, playhead: number): Preview {
  const { copy, clip, duration, repeat, speed, offset } = sheet;
  const isAtEnd = repeat === 'loop' && playhead > 0 && playhead >= duration;
  const time = speed && (playhead - (isAtEnd ? SHORT_OF_END : 0) - offset) / speed;
  return { time, ...(clip !== undefined && { audition: { creation: copy.creation, clip } }) };
}

/** @param change Is given each lane that has some of these keys, and their times. */
export function changingKeys(
  document: JsonObject,
  { lanes }: Sheet,
  chosen: readonly KeyAddress[],
  change: (keys: readonly Key[], times: number[]) => readonly Key[],
): Op[] {
  let after = document;
  return lanes.flatMap(({ path }, i) => {
    const times = chosen.filter(({ lane }) => lane === i).map(({ time }) => time);
    const ops = times.length > 0 ? keysOps(after, path, change(keysAt(after, path), times)) : [];
    after = applyOps(withPlacements(after), ops);
    return ops;
  });
}
