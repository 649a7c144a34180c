/** One list of keys, at any time. */
import type { Ease, Key, Repeat } from '../document/motion/keys';
import { affineOf, type Quaternion, scaleOf, toMatrix, type Transform } from '../geometry/affine';
import { between, clamp, ORIGIN, type Vector } from '../geometry/vector';
import { quaternionOf, turnBetween } from './turns';

export interface Timing {
  /** In seconds. Zero for what has one pose. */
  readonly duration: number;
  readonly repeat: Repeat;
}

const EASED: Record<Ease, (share: number) => number> = {
  linear: (share) => share,
  smooth: (share) => share * share * (3 - 2 * share),
  in: (share) => share * share,
  out: (share) => share * (2 - share),
  hold: () => 0,
};

export function durationOf(keys: readonly Key[]): number {
  return keys.at(-1)?.time ?? 0;
}

/** Where in its keys a track is, from 0 to its duration. */
export function timeWithin({ duration, repeat }: Timing, time: number): number {
  if (repeat === 'once' || duration === 0) return clamp(time, 0, duration);
  const rounds = Math.floor(time / duration);
  const part = clamp(time - rounds * duration, 0, duration);
  return repeat === 'bounce' && rounds % 2 !== 0 ? duration - part : part;
}

export function asQuaternion(rotation: Vector | Quaternion): Quaternion {
  return rotation.length === 4 ? rotation : quaternionOf(affineOf({ rotation }));
}

function transformBetween(from: Transform, to: Transform, share: number): Transform {
  const [a, b] = [from.rotation ?? ORIGIN, to.rotation ?? ORIGIN];
  return {
    scale: from.scale === to.scale ? to.scale : between(scaleOf(from), scaleOf(to), share),
    rotation:
      a.length === 3 && b.length === 3
        ? between(a, b, share)
        : turnBetween(asQuaternion(a), asQuaternion(b), share),
    position: between(from.position ?? ORIGIN, to.position ?? ORIGIN, share),
  };
}

function countUpTo(keys: readonly { time: number }[], time: number): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Before the first key it has that key's pose, and after the last the last's. */
export function poseAt(keys: readonly Key[], time: number): Transform {
  const passed = countUpTo(keys, time);
  if (passed === 0 || passed === keys.length) return keys[Math.max(passed - 1, 0)] ?? {};
  const [from, to] = [keys[passed - 1], keys[passed]];
  const share = EASED[from.ease ?? 'linear']((time - from.time) / (to.time - from.time));
  return share === 0 ? from : transformBetween(from, to, share);
}

function differ(a: Transform, b: Transform): boolean {
  const other = toMatrix(affineOf(b));
  return toMatrix(affineOf(a)).some((value, i) => Math.abs(value - other[i]) > 1e-6);
}

export class Track {
  /** The keys that are reached by a jump. */
  private readonly jumps: readonly Key[];
  private readonly jumpsPerRound: number;

  constructor(
    private readonly keys: readonly Key[],
    private readonly timing: Timing,
  ) {
    const { duration, repeat } = timing;
    this.jumps = keys.filter(
      (key, i) =>
        i > 0 && keys[i - 1].ease === 'hold' && key.time <= duration && differ(keys[i - 1], key),
    );
    const wraps = repeat === 'loop' && differ(poseAt(keys, duration), poseAt(keys, 0));
    this.jumpsPerRound = this.jumps.length + Number(wraps);
  }

  poseAt(time: number): Transform {
    return poseAt(this.keys, timeWithin(this.timing, time));
  }

  /** Counts its jumps: after a `hold`, and where a loop does not end as it began. */
  epochAt(time: number): number {
    const { timing, jumps, jumpsPerRound } = this;
    if (jumpsPerRound === 0) return 0;
    const passed = countUpTo(jumps, timeWithin(timing, time));
    const rounds = timing.repeat === 'once' ? 0 : Math.floor(time / timing.duration);
    const isReturning = timing.repeat === 'bounce' && rounds % 2 !== 0;
    return rounds * jumpsPerRound + (isReturning ? jumps.length - passed : passed);
  }
}
