/**
 * Keys as glTF can play them. It knows no easing, no turn of more than half a circle and no repeats, so
 * a track is sampled until straight lines and even turns between the samples follow it.
 */
import type { Key } from '../../../shared/document/motion/keys';
import type { Playing } from '../../../shared/document/motion/playing';
import {
  affineOf,
  type Quaternion,
  scaleOf,
  type Transform,
} from '../../../shared/geometry/affine';
import { add, ORIGIN, type Vector } from '../../../shared/geometry/vector';
import { LIMITS } from '../../../shared/limits';
import { poseAt, timeWithin, type Timing } from '../../../shared/motion/track';
import { quaternionOf, turnBetween } from '../../../shared/motion/turns';

export interface Played extends Timing, Pick<Playing, 'speed' | 'offset'> {
  readonly keys: readonly Key[];
}

export type CurvePath = 'translation' | 'rotation' | 'scale';

export interface Curve {
  readonly path: CurvePath;
  /** In seconds, rising in float32. */
  readonly times: readonly number[];
  readonly values: readonly Value[];
}

type Value = readonly number[];

/** In metres, in shares of a size, and in a quaternion's parts, where it is about a hundredth of a degree. */
const TOLERANCE = 1e-4;

/** Where a stretch is held against its track. No number of whole turns hides between them all. */
const PROBES = [0.5, 0.2113, 0.7639];

/** As a share of a stretch: how far within it its ends are read, since the track may jump at them. */
const INSET = 1e-7;

/** The times between which it neither passes a key nor starts again. Nothing if they are too many. */
function breaksOf(
  { keys, duration, repeat, speed, offset }: Played,
  end: number,
): number[] | undefined {
  if (speed === 0 || duration === 0) return [0, end];
  const within = [0, ...keys.map(({ time }) => time).filter((time) => time < duration), duration];
  const [first, last] = (repeat === 'once' ? [0, 0] : [offset, offset + speed * end])
    .map((time) => Math.floor(time / duration))
    .sort((a, b) => a - b);
  if ((last - first + 1) * within.length > LIMITS.exportedSamples) return undefined;
  const times = [];
  for (let round = first; round <= last; round++) {
    const isReturning = repeat === 'bounce' && round % 2 !== 0;
    for (const time of within)
      times.push((round * duration + (isReturning ? duration - time : time) - offset) / speed);
  }
  const sorted = [0, ...times.filter((time) => time > 0 && time < end).sort((a, b) => a - b), end];
  return sorted.filter((time, i) => i === 0 || time - sorted[i - 1] > 1e-9);
}

function justBefore(time: number): number {
  return Math.fround(time * (1 - 2 ** -22));
}

class Tracer {
  readonly times: number[] = [];
  readonly values: Value[] = [];

  constructor(
    private readonly path: CurvePath,
    private readonly valueAt: (time: number) => Value,
  ) {}

  stretch(from: number, to: number): void {
    const inset = INSET * (to - from);
    const first = this.valueAt(from + inset);
    this.jump(from, first);
    this.follow(from, first, to, this.valueAt(to - inset));
  }

  /** glTF's times must rise, so a jump takes the last few steps of float32 before its time. */
  jump(time: number, value: Value): void {
    const { times, values } = this;
    const last = values.at(-1);
    if (last && this.gap(last, value) <= TOLERANCE) return;
    if (last && justBefore(time) > (times.at(-2) ?? -1)) times[times.length - 1] = justBefore(time);
    this.add(time, value);
  }

  gap(a: Value, b: Value): number {
    return Math.hypot(...this.beside(a, b).map((part, i) => part - a[i]));
  }

  private follow(from: number, a: Value, to: number, b: Value): void {
    const strays = (share: number): boolean =>
      this.gap(this.between(a, b, share), this.valueAt(from + share * (to - from))) > TOLERANCE;
    // Readers disagree about the shorter way round near half a circle.
    const isWide = this.path === 'rotation' && this.gap(a, b) > 1;
    const middle = (from + to) / 2;
    const isDivisible = middle - from > 1e-6 * to && this.times.length <= LIMITS.exportedSamples;
    if (!isDivisible || !(isWide || PROBES.some(strays))) return this.add(to, b);
    const value = this.valueAt(middle);
    this.follow(from, a, middle, value);
    this.follow(middle, value, to, b);
  }

  private add(time: number, value: Value): void {
    const { times, values } = this;
    const last = values.at(-1);
    if (Math.fround(time) <= (times.at(-1) ?? -1)) values.pop();
    else times.push(Math.fround(time));
    values.push(last ? this.beside(last, value) : value);
  }

  /** Of a turn's two quaternions, the nearer. */
  private beside(near: Value, value: Value): Value {
    const isOpposite =
      this.path === 'rotation' && value.reduce((sum, part, i) => sum + part * near[i], 0) < 0;
    return isOpposite ? value.map((part) => -part) : value;
  }

  private between(a: Value, b: Value, share: number): Value {
    if (this.path === 'rotation') return turnBetween(a as Quaternion, b as Quaternion, share);
    return a.map((part, i) => part + (b[i] - part) * share);
  }
}

/**
 * From 0 to `end` seconds, for the paths that leave their rest. Nothing if there are too many samples.
 * @param rest The translation of its node at rest.
 */
export function curvesOf(played: Played, end: number, rest: Vector): Curve[] | undefined {
  const { keys, speed, offset, repeat } = played;
  const breaks = breaksOf(played, end);
  if (!breaks) return undefined;
  const readers: Record<CurvePath, (pose: Transform) => Value> = {
    translation: ({ position = ORIGIN }) => add(rest, position),
    rotation: ({ rotation }) => quaternionOf(affineOf({ rotation })),
    scale: scaleOf,
  };
  const curves: Curve[] = [];
  for (const path of Object.keys(readers) as CurvePath[]) {
    const valueAt = (time: number): Value =>
      readers[path](poseAt(keys, timeWithin(played, time * speed + offset)));
    const tracer = new Tracer(path, valueAt);
    for (let i = 1; i < breaks.length; i++) tracer.stretch(breaks[i - 1], breaks[i]);
    if (repeat === 'once') tracer.jump(end, valueAt(end * (1 + INSET)));
    const { times, values } = tracer;
    if (times.length > LIMITS.exportedSamples) return undefined;
    const resting = readers[path]({});
    if (values.some((value) => tracer.gap(resting, value) > 1e-9))
      curves.push({ path, times, values });
  }
  return curves;
}
