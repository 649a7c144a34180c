import { formatLength } from '../../../shared/document/units';
import { dot, perAxis, subtract, type Vector } from '../../../shared/geometry/vector';
import type { Bench, Pointer } from '../bench';
import type { Gesture, Tool } from '../gesture';
import type { Lens } from '../lens';
import { dots, label, lines, type Mark } from '../marks';
import { surfaceAt } from '../scene/surface';
import { AXIS_NAMES } from '../settings';
import { along, between, distance, nearestAxis } from '../space';

/** In pixels: a leg that is shorter, or that differs less from the whole, is not labelled. */
const SHORTEST_LEG = 30;

/** Measures between two points of surfaces or the ground. It changes nothing. */
export class MeasureTool implements Tool {
  private ends: readonly [Vector, Vector] | undefined;
  private under: Vector | undefined;

  constructor(private readonly bench: Bench) {}

  hint(): string {
    return 'Click two points, or drag between them · Shift: along an axis · Alt-drag: orbit';
  }

  marks(lens: Lens): Mark[] {
    const cursor = dots(lens, this.under ? [this.under] : [], 'plain', 'ring');
    if (!this.ends) return cursor;
    const [from, to] = this.ends;
    const say = (a: Vector, b: Vector): string =>
      formatLength(distance(a, b), this.bench.work().units, 4);
    // Along X, then Z, and then up.
    const corners = [[], [0], [0, 2], [0, 2, 1]].map((done: number[]) =>
      perAxis((i) => (done.includes(i) ? to : from)[i]),
    );
    const least = SHORTEST_LEG * lens.pixelAt(from);
    const legs = [0, 2, 1].flatMap((axis, i) => {
      const [a, b] = corners.slice(i);
      const isShown = distance(a, b) > least && distance(from, to) - distance(a, b) > least / 10;
      const tone = AXIS_NAMES[axis];
      const leg = lines(lens, [[a, b]], tone, { style: 'dashed' });
      return isShown ? [leg, ...label(lens, between(a, b, 0.5), say(a, b), tone)] : [leg];
    });
    return [
      ...legs,
      lines(lens, [this.ends], 'selected', { weight: 'bold' }),
      ...dots(lens, this.ends, 'selected'),
      ...label(lens, between(from, to, 0.5), say(from, to), 'selected'),
      ...cursor,
    ];
  }

  async hover(pointer: Pointer | undefined): Promise<void> {
    this.under = pointer && (await surfaceAt(this.bench, pointer))?.position;
  }

  async press(start: Pointer): Promise<Gesture | undefined> {
    const { bench } = this;
    const from = (await surfaceAt(bench, start))?.position;
    if (!from) return undefined;
    this.ends = [from, from];
    return {
      hint: 'Go to the other end · Shift: along an axis · Esc: cancel',
      afterClick: 'following',
      move: async (pointer) => {
        const to =
          (await surfaceAt(bench, pointer))?.position ?? bench.lens().beside(from, pointer);
        const axis = nearestAxis(subtract(to, from));
        this.ends = [from, pointer.shift ? along(from, axis, dot(subtract(to, from), axis)) : to];
      },
      marks: (lens) => this.marks(lens),
      finish: () => undefined,
      cancel: () => void this.clear(),
    };
  }

  clear(): boolean {
    const hadEnds = this.ends !== undefined;
    this.ends = undefined;
    return hadEnds;
  }
}
