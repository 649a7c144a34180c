/**
 * One contact in the solver. An overlap is a stiff, heavily damped spring, which is stable at any
 * mass; a gap may close within the substep and no faster. The gap itself follows the velocities, so
 * contacts are found only once in a tick.
 */
import { along, cross, dot, normalized, ORIGIN, type Vector } from '../../geometry/vector';
import type { Contact } from './contact';
import { type End, Row } from './row';

export interface Grip {
  readonly friction: number;
  readonly bounce: number;
  /** In metres: the torque against rolling for each newton of load. */
  readonly lever: number;
  /** Of the scenery, at the contact. */
  readonly surface: Vector;
}

/** The spring turns through this many radians in a substep. */
const STIFFNESS = 1;
const DAMPING = 10;
const SPRING = STIFFNESS * (2 * DAMPING + STIFFNESS);
/** The shares of an overlap that a substep mends, and of the impulse that it lets go. */
const [MENDING, GIVE] = [STIFFNESS / (2 * DAMPING + STIFFNESS), 1 / (1 + SPRING)];

/** In metres a second: an overlap parts no faster, and a slower blow does not bounce. */
const [FASTEST_PARTING, SLOWEST_BOUNCE] = [2, 1];

/** Brings their speeds to zero, as far as an impulse of this length can. */
function brake(rows: readonly Row[], most: number): void {
  if (rows.length === 0 || (most === 0 && rows.every(({ impulse }) => impulse === 0))) return;
  const wanted = rows.map((row) => row.impulse - row.mass * row.speed);
  const size = Math.sqrt(wanted.reduce((sum, each) => sum + each * each, 0));
  const share = size > most ? most / size : 1;
  for (let i = 0; i < rows.length; i++) rows[i].reach(wanted[i] * share);
}

function totalOf(rows: readonly Row[]): Vector {
  return rows.reduce((sum, { direction, impulse }) => along(sum, direction, impulse), ORIGIN);
}

export class Constraint {
  private readonly normal: Row;
  private readonly sliding: Row[];
  private readonly rolling: Row[];
  private readonly approach: number;
  private gap: number;
  private hasStruck = false;

  constructor(
    private readonly contact: Contact,
    ends: readonly [End, End],
    private readonly grip: Grip,
  ) {
    const { normal } = contact;
    const across = normalized(cross(normal, Math.abs(normal[0]) < 0.6 ? [1, 0, 0] : [0, 1, 0]));
    const tangents = [across, cross(normal, across)];
    const rowsOf = (directions: Vector[], earlier: Vector, turns: boolean): Row[] =>
      directions.map((direction) => {
        const row = new Row(ends, direction, turns ? 0 : dot(grip.surface, direction), turns);
        row.impulse = dot(earlier, direction);
        return row;
      });
    [this.normal] = rowsOf([normal], ORIGIN, false);
    this.normal.impulse = contact.impulse;
    this.sliding = rowsOf(grip.friction > 0 ? tangents : [], contact.friction, false);
    this.rolling = rowsOf(grip.lever > 0 ? [...tangents, normal] : [], contact.rolling, true);
    this.gap = contact.gap;
    this.approach = -this.normal.speed;
  }

  /** Applies the last substep's impulses again, as a first guess. */
  repeat(): void {
    if (this.normal.impulse === 0) return;
    this.normal.push(this.normal.impulse);
    for (const row of this.sliding) row.push(row.impulse);
    for (const row of this.rolling) row.push(row.impulse);
  }

  /** @param mends Without it, the pass takes back the speed that mending an overlap has left. */
  press(seconds: number, mends: boolean): void {
    const { normal, gap } = this;
    const isSoft = mends && gap < 0;
    const slack = isSoft
      ? Math.max((MENDING * gap) / seconds, -FASTEST_PARTING)
      : Math.max(gap, 0) / seconds;
    const rigid = normal.impulse - normal.mass * (normal.speed + slack);
    normal.reach(Math.max(isSoft ? rigid * (1 - GIVE) : rigid, 0));
    this.hasStruck ||= normal.impulse > 0;
  }

  rub(): void {
    brake(this.sliding, this.grip.friction * this.normal.impulse);
    brake(this.rolling, this.grip.lever * this.normal.impulse);
  }

  advance(seconds: number): void {
    this.gap += this.normal.speed * seconds;
  }

  /** Keeps its impulses for the next tick. A bounce is not among them. */
  finish(): void {
    const { contact, normal } = this;
    contact.impulse = normal.impulse;
    contact.friction = totalOf(this.sliding);
    contact.rolling = totalOf(this.rolling);
  }

  bounce(): void {
    const { normal, approach, grip } = this;
    if (!this.hasStruck || approach < SLOWEST_BOUNCE || grip.bounce === 0) return;
    normal.reach(
      Math.max(normal.impulse + normal.mass * (grip.bounce * approach - normal.speed), 0),
    );
    this.contact.impulse = 0;
    this.contact.friction = this.contact.rolling = ORIGIN;
  }
}
