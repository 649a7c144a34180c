/** Gathers faults that lie together into places, so that a tear is one finding and not a thousand. */
import { type Box, enclosing, pointBox } from '../../geometry/box';
import { perAxis, type Vector } from '../../geometry/vector';

export interface Place {
  /** Of its worst fault. */
  readonly position: Vector;
  readonly bounds: Box;
  readonly count: number;
  /** Of its worst fault, in metres or cubic metres. */
  readonly measure: number;
}

/** Three coordinates in this range make one exact number. Beyond it, far places may merge. */
const SIDE = 2 ** 17;

const NEIGHBOURS = Array.from(
  { length: 27 },
  (_, n) => (n % 3) - 1 + SIDE * ((Math.floor(n / 3) % 3) - 1 + SIDE * (Math.floor(n / 9) - 1)),
);

export class Clusters {
  count = 0;

  private readonly cubes = new Map<number, Place>();

  /**
   * @param spacing In metres. Faults this near each other are always one place.
   * @param worse 1 if a larger measure is worse, and -1 if a smaller one is.
   */
  constructor(
    private readonly spacing: number,
    private readonly worse = 1,
  ) {}

  add(position: Vector, measure = 0): void {
    const [x, y, z] = perAxis((i) => Math.floor(position[i] / this.spacing));
    const key = x + SIDE * (y + SIDE * z);
    const fault = { position, bounds: pointBox(position), count: 1, measure };
    const known = this.cubes.get(key);
    this.cubes.set(key, known ? this.joined(known, fault) : fault);
    this.count++;
  }

  /** The worst first, and of equals the largest. */
  places(): Place[] {
    const left = new Map(this.cubes);
    const places: Place[] = [];
    for (const [seed, first] of left) {
      let place = first;
      left.delete(seed);
      for (const open = [seed]; open.length > 0;) {
        const key = open.pop()!;
        for (const step of NEIGHBOURS) {
          const next = left.get(key + step);
          if (!next) continue;
          place = this.joined(place, next);
          left.delete(key + step);
          open.push(key + step);
        }
      }
      places.push(place);
    }
    return places.sort((a, b) => this.worse * (b.measure - a.measure) || b.count - a.count);
  }

  private joined(a: Place, b: Place): Place {
    const { position, measure } = this.worse * (b.measure - a.measure) > 0 ? b : a;
    return { position, measure, bounds: enclosing(a.bounds, b.bounds), count: a.count + b.count };
  }
}
