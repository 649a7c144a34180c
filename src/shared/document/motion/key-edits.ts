/** Changes of one list of keys, as it is written. The timeline, the gizmos and the console share them. */
import { ORIGIN, type Vector } from '../../geometry/vector';
import type { Transform } from '../../geometry/affine';
import { poseAt } from '../../motion/track';
import type { Op } from '../../protocol/edits';
import type { KeyPath } from '../fault';
import { type JsonObject, plainCopy, sameJson } from '../json';
import { entryAt } from '../written';
import type { Key } from './keys';

/** To a millisecond, so that a key can be found again by its time. */
export function keyTime(seconds: number): number {
  return Math.max(Number(seconds.toFixed(3)), 0);
}

export function ownKeysPath(placement: KeyPath): KeyPath {
  return [...placement, 'motion', 'keys'];
}

export function trackPath(creation: string, clip: string, slot: string): KeyPath {
  return ['creations', creation, 'clips', clip, 'tracks', slot];
}

const NO_KEYS: readonly Key[] = [];

/** A file may write an ease in any letter case. */
export function keysAt(document: JsonObject, path: KeyPath): readonly Key[] {
  const keys = (entryAt(document, path) as readonly Key[] | undefined) ?? NO_KEYS;
  if (keys.every(({ ease }) => ease === ease?.toLowerCase())) return keys;
  return keys.map((key) => (key.ease ? { ...key, ease: key.ease.toLowerCase() as never } : key));
}

/** Short enough to read in the file, and with nothing that is at rest. */
export function writtenPose({
  position = ORIGIN,
  rotation = ORIGIN,
  scale = 1,
}: Transform): Transform {
  const short = <Parts extends readonly number[]>(parts: Parts): Parts =>
    parts.map((part) => Number(part.toFixed(6)) || 0) as never;
  const factors: Vector = short(typeof scale === 'number' ? [scale, scale, scale] : scale);
  const [moved, turned] = [short(position), short(rotation)];
  return {
    ...(moved.some(Boolean) && { position: moved }),
    ...(turned.slice(0, 3).some(Boolean) && { rotation: turned }),
    ...(factors.some((factor) => factor !== 1) && {
      scale: new Set(factors).size > 1 ? factors : factors[0],
    }),
  };
}

function merged(kept: readonly Key[], added: readonly Key[]): Key[] {
  const byTime = new Map([...kept, ...added].map((key) => [key.time, key]));
  return [...byTime.values()].sort((a, b) => a.time - b.time);
}

/**
 * A new key starts from the pose that the others give there, and eases as the one before it does.
 * A first one after 0 brings one at rest along, so that something moves.
 */
export function withKey(
  keys: readonly Key[],
  time: number,
  changes: Partial<Key> | Transform = {},
): Key[] {
  const before = keys.findLast((key) => key.time <= time);
  const start =
    before?.time === time
      ? before
      : { time, ...writtenPose(poseAt(keys, time)), ease: before?.ease };
  return merged(keys.length === 0 ? [{ time: 0 }] : keys, [
    plainCopy({ ...start, ...changes, time }) as Key,
  ]);
}

export function withoutKeys(keys: readonly Key[], times: readonly number[]): Key[] {
  return keys.filter(({ time }) => !times.includes(time));
}

/** One that lands on another takes its place. */
export function withKeysMoved(
  keys: readonly Key[],
  times: readonly number[],
  by: number,
  copies = false,
): Key[] {
  const moved = keys
    .filter(({ time }) => times.includes(time))
    .map((key) => ({ ...key, time: Number((key.time + by).toFixed(9)) }));
  return merged(copies ? keys : withoutKeys(keys, times), moved);
}

/** The `motion` or the `tracks` around the list comes with its first key, and goes with its last. */
export function keysOps(document: JsonObject, path: KeyPath, keys: readonly Key[]): Op[] {
  if (sameJson(keys, keysAt(document, path))) return [];
  const [around, name] = [path.slice(0, -1), path.at(-1)!];
  const owner = entryAt(document, around);
  if (!owner) return [{ op: 'set', path: around, value: { [name]: keys } }];
  if (keys.length > 0) return [{ op: 'set', path, value: keys }];
  return [{ op: 'remove', path: Object.keys(owner).length > 1 ? path : around }];
}
