/** The handles that move, turn and scale a subject. They keep their size in the picture. */
import {
  along,
  cross,
  dot,
  normalized,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { Bench } from '../bench';
import type { Handle } from '../gesture';
import type { Lens } from '../lens';
import { dots, lines, type Mark } from '../marks';
import { AXIS_NAMES } from '../settings';
import { type Axes, circle } from '../space';
import { MoveGesture } from './move-gesture';
import { ScaleGesture } from './scale-gesture';
import type { Subject } from './subject';
import { chosenAxes, type Constraint } from './transform-gesture';
import { RING_RADIUS, TurnGesture } from './turn-gesture';

/** In pixels from the pivot. */
const SHAFT = { from: 13, to: 70 };
const ARROWHEAD = { length: 15, halfWidth: 5.5 };
const PLANE = { from: 20, to: 35 };

/** An axis that points more at the eye than this cannot be dragged along, nor a plane that does less. */
const END_ON = 0.97;
const EDGE_ON = 0.22;

interface Part {
  readonly name: string;
  readonly constraint: Constraint;
  readonly marks: Mark[];
}

/** The marks of one gizmo, laid out in pixels about its pivot. */
class Layout {
  private readonly pixel: number;
  private readonly sight: Vector;

  constructor(
    private readonly lens: Lens,
    private readonly pivot: Vector,
    private readonly axes: Axes,
  ) {
    this.pixel = lens.pixelAt(pivot);
    this.sight = lens.sightOf(pivot);
  }

  shaft(i: number, end: 'arrow' | 'square'): Part[] {
    const { lens, sight } = this;
    const [axis, tone] = [this.axes[i], AXIS_NAMES[i]];
    if (Math.abs(dot(axis, sight)) > END_ON) return [];
    const [from, to] = [this.at(axis, SHAFT.from), this.at(axis, SHAFT.to)];
    const aside = normalized(cross(axis, sight));
    const [left, right] = [-1, 1].map((side) => this.at(aside, side * ARROWHEAD.halfWidth, to));
    const head = [left, this.at(axis, ARROWHEAD.length, to), right, left];
    const tip =
      end === 'arrow'
        ? [lines(lens, [head], tone, { style: 'filled' })]
        : dots(lens, [to], tone, 'square', 5);
    const marks = [lines(lens, [[from, to]], tone, { weight: 'bold' }), ...tip];
    return [{ name: tone.toUpperCase(), constraint: [i], marks }];
  }

  /** In the quarter that faces the eye. */
  plane(normal: number): Part[] {
    if (Math.abs(dot(this.axes[normal], this.sight)) < EDGE_ON) return [];
    const constraint = [0, 1, 2].filter((i) => i !== normal);
    const [u, v] = constraint.map((i) => this.axes[i]);
    const [signU, signV] = [u, v].map((axis) => (dot(axis, this.sight) > EDGE_ON ? -1 : 1));
    const { from, to } = PLANE;
    const square = [from, to, to, from, from].map((a, i) =>
      this.at(v, signV * (i === 2 || i === 3 ? to : from), this.at(u, signU * a)),
    );
    const marks = [lines(this.lens, [square], AXIS_NAMES[normal], { style: 'tinted' })];
    return [{ name: constraint.map((i) => 'XYZ'[i]).join(''), constraint, marks }];
  }

  centre(radius = 7): Part {
    return {
      name: 'freely',
      constraint: [],
      marks: dots(this.lens, [this.pivot], 'plain', 'ring', radius),
    };
  }

  /** Only its nearer half, unless it faces the eye. */
  ring(i: number): Part {
    const { pivot, sight, axes } = this;
    const radius = RING_RADIUS * this.pixel;
    const points = circle(pivot, axes[(i + 1) % 3], axes[(i + 2) % 3], radius, 64);
    const runs: Vector[][] = [[]];
    for (const point of points) {
      if (dot(subtract(point, pivot), sight) < 0.25 * radius) runs.at(-1)!.push(point);
      else if (runs.at(-1)!.length > 0) runs.push([]);
    }
    const marks = [lines(this.lens, runs, AXIS_NAMES[i], { weight: 'bold' })];
    return { name: 'XYZ'[i], constraint: [i], marks };
  }

  viewRing(): Part {
    const { lens, pivot, pixel } = this;
    const points = circle(pivot, lens.right, lens.up, (RING_RADIUS + 14) * pixel, 64);
    return { name: 'in the view', constraint: [], marks: [lines(lens, [points], 'plain')] };
  }

  private at(direction: Vector, pixels: number, from = this.pivot): Vector {
    return along(from, direction, pixels * this.pixel);
  }
}

export type GizmoKind = 'move' | 'turn' | 'scale';

export const GESTURES = { move: MoveGesture, turn: TurnGesture, scale: ScaleGesture };

export function gizmoOf(bench: Bench, subject: Subject, kind: GizmoKind, lens: Lens): Handle[] {
  if (!lens.project(subject.pivot) || (subject.onlyTurns && kind !== 'turn')) return [];
  const axes = kind === 'scale' ? subject.ownAxes : chosenAxes(bench, subject);
  const layout = new Layout(lens, subject.pivot, axes);
  const free = [0, 1, 2].filter((i) => i !== subject.flat);
  const parts =
    kind === 'turn'
      ? [layout.viewRing(), ...free.map((i) => layout.ring(i))]
      : [
          ...(subject.flat === undefined ? free.flatMap((i) => layout.plane(i)) : []),
          ...free.flatMap((i) => layout.shaft(i, kind === 'move' ? 'arrow' : 'square')),
          layout.centre(subject.iconRadius),
        ];
  return parts.map(({ name, constraint, marks }) => ({
    name: `${kind} ${name}`,
    marks,
    grab: (pointer) => new GESTURES[kind](bench, subject, pointer, constraint),
  }));
}
