import { type Affine, mapDirection } from '../../geometry/affine';
import { cross, dot, ORIGIN, type Vector } from '../../geometry/vector';

/** What the solver knows of a body, a character or the scenery. */
export interface Inertial {
  /** Its velocity and then its spin. */
  readonly motion: Float64Array;
  /** Along each of the world's axes. */
  readonly inverseMass: Vector;
  readonly inverseInertia: Affine;
}

/** One side of a contact. */
export interface End {
  readonly inertial: Inertial;
  readonly arm: Vector;
}

/** One direction in which two things push or turn each other. */
export class Row {
  /** The impulse that changes its speed by 1. */
  readonly mass: number;
  /** So far, in this substep. */
  impulse = 0;

  private readonly own: Float64Array;
  private readonly other: Float64Array;
  /** Six for each end: what its motion adds to the speed, and what an impulse adds to its motion. */
  private readonly weights: number[] = [];
  private readonly responses: number[] = [];

  /**
   * @param surface The speed of the scenery itself along the direction.
   * @param turns Whether the direction is an axis to turn about.
   */
  constructor(
    ends: readonly [End, End],
    readonly direction: Vector,
    private readonly surface: number,
    turns = false,
  ) {
    this.own = ends[0].inertial.motion;
    this.other = ends[1].inertial.motion;
    let softness = 0;
    for (let side = 0, sign = 1; side < 2; side++, sign = -1) {
      const { inertial, arm } = ends[side];
      const [push, twist] = turns ? [ORIGIN, direction] : [direction, cross(arm, direction)];
      const spin = mapDirection(inertial.inverseInertia, twist);
      for (let i = 0; i < 3; i++) {
        this.weights.push(sign * push[i]);
        this.responses.push(sign * push[i] * inertial.inverseMass[i]);
        softness += push[i] * push[i] * inertial.inverseMass[i];
      }
      for (let i = 0; i < 3; i++) {
        this.weights.push(sign * twist[i]);
        this.responses.push(sign * spin[i]);
      }
      softness += dot(twist, spin);
    }
    this.mass = 1 / softness;
  }

  /** Positive while they part. */
  get speed(): number {
    const { own, other, weights } = this;
    let speed = -this.surface;
    for (let i = 0; i < 6; i++) speed += weights[i] * own[i] + weights[i + 6] * other[i];
    return speed;
  }

  push(impulse: number): void {
    const { own, other, responses } = this;
    for (let i = 0; i < 6; i++) {
      own[i] += responses[i] * impulse;
      other[i] += responses[i + 6] * impulse;
    }
  }

  /** Pushes by what `impulse` lacks of this. */
  reach(impulse: number): void {
    if (impulse !== this.impulse) this.push(impulse - this.impulse);
    this.impulse = impulse;
  }
}
