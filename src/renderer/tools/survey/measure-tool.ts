import { formatLength } from '../../../shared/document/units';
import {
  along,
  between,
  dot,
  perAxis,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { Bench, Pointer } from '../bench';
import type { Gesture, Tool } from '../gesture';
import type { Lens } from '../lens';
import { dots, label, lines, type Mark } from '../marks';
import { surfaceAt } from '../scene/surface';
import { AXIS_NAMES } from '../settings';
import { distance, nearestAxis } from '../space';

/** As a share of the whole length: a leg that is shorter is not listed. */
const NEGLIGIBLE = 1e-4;

/** In pixels. */
const LINE_HEIGHT = 14;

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
    const say = (metres: number): string => formatLength(metres, this.bench.work().units, 4);
    // Along X, then Z, and then up.
    const corners = [[], [0], [0, 2], [0, 2, 1]].map((done: number[]) =>
      perAxis((i) => (done.includes(i) ? to : from)[i]),
    );
    const legs = [0, 2, 1].map((axis, i) =>
      lines(lens, [corners.slice(i, i + 2)], AXIS_NAMES[axis], { style: 'dashed' }),
    );
    const parts = AXIS_NAMES.flatMap((tone, i) => {
      const length = Math.abs(to[i] - from[i]);
      const isShown = length > NEGLIGIBLE * distance(from, to);
      return isShown ? { tone, text: `${tone.toUpperCase()} ${say(length)}` } : [];
    });
    const labels = label(lens, between(from, to, 0.5), say(distance(from, to)), 'selected').flatMap(
      (whole) => [
        whole,
        ...(parts.length > 1 ? parts : []).map((part, i) => ({
          ...whole,
          ...part,
          at: { x: whole.at.x, y: whole.at.y + (i + 2) * LINE_HEIGHT },
        })),
      ],
    );
    return [
      ...legs,
      lines(lens, [this.ends], 'selected', { weight: 'bold' }),
      ...dots(lens, this.ends, 'selected'),
      ...labels,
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
