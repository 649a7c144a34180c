/** Finds the velocities of bodies that touch, by sequential impulses in several substeps of one tick. */
import { type Affine, compose, inverseTurn } from '../../geometry/affine';
import {
  add,
  along,
  magnitude,
  ORIGIN,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { LIMITS } from '../../limits';
import { Character } from '../characters/character';
import { level } from '../directions';
import type { Laws } from '../mover';
import { velocityAt } from '../scenery/touch';
import { Body } from './body';
import { Constraint } from './constraint';
import type { Contact } from './contact';
import { type End, type Inertial, Row } from './row';

const SUBSTEP = 1 / 240;
/** In each substep. With one, a tall stack sways for a second longer. */
const MENDING_PASSES = 2;
const BOUNCE_PASSES = 3;

/** A character counts as at most so many times a body's mass. More would drive the body into a wall. */
const HEAVIEST = 4;

/** Of a round body's radius. */
const ROLLING_LEVER = 0.04;

/** The share of its spin that a second takes. */
const SPIN_DRAG = 0.05;

/** In radians a second. A box's corners would stray too far from their contacts. */
const FASTEST_SPIN = { round: 120, angular: 30 };

const UNTURNING: Affine = { x: ORIGIN, y: ORIGIN, z: ORIGIN, origin: ORIGIN };

/** How far a body goes in the tick, and the axis that it turns about, as long as the angle. */
export interface Travel {
  way: Vector;
  turn: Vector;
}

const linearOf = ({ motion }: Inertial): Vector => [motion[0], motion[1], motion[2]];
const angularOf = ({ motion }: Inertial): Vector => [motion[3], motion[4], motion[5]];

function limited(vector: Vector, most: number): Vector {
  const size = magnitude(vector);
  return size > most ? scaled(vector, most / size) : vector;
}

function unturning(velocity: Vector, inverseMass: Vector): Inertial {
  return { motion: Float64Array.of(...velocity, 0, 0, 0), inverseMass, inverseInertia: UNTURNING };
}

function inertialOf({ frame, shape, velocity, spin }: Body): Inertial {
  return {
    motion: Float64Array.of(...velocity, ...spin),
    inverseMass: [1 / shape.mass, 1 / shape.mass, 1 / shape.mass],
    inverseInertia: compose(frame, compose(shape.inverseInertia, inverseTurn(frame))),
  };
}

function leverOf({ shape: { rolls, colliders } }: Body): number {
  return rolls ? ROLLING_LEVER * colliders[0].radius : 0;
}

export class Solver {
  private readonly fixed: End = { inertial: unturning(ORIGIN, ORIGIN), arm: ORIGIN };
  private readonly bodies = new Map<Body, Inertial>();
  private readonly characters = new Map<Character, Inertial>();
  private readonly constraints: Constraint[] = [];
  private readonly loads: { readonly row: Row; readonly newtons: number }[] = [];

  /** @param bodies With this tick's contacts. Every body that those name is among them. */
  constructor(
    bodies: readonly Body[],
    private readonly laws: Laws,
  ) {
    for (const body of bodies) this.bodies.set(body, inertialOf(body));
    for (const body of bodies)
      for (const contact of body.contacts) this.constraints.push(this.constraintOf(body, contact));
  }

  /** A mass that stands on a body. */
  load(body: Body, position: Vector, mass: number): void {
    const inertial = this.bodies.get(body);
    if (!inertial) return;
    const row = new Row(
      [{ inertial, arm: subtract(position, body.centre) }, this.fixed],
      [0, -1, 0],
      0,
    );
    this.loads.push({ row, newtons: Math.min(mass, HEAVIEST * row.mass) * this.laws.gravity });
  }

  /** Sets the velocities of the bodies, and of the characters that they touch. */
  solve(): Map<Body, Travel> {
    const { constraints, laws } = this;
    const substeps = Math.max(Math.round(laws.dt / SUBSTEP), 2);
    const seconds = laws.dt / substeps;
    const travels = new Map<Body, Travel>();
    for (const body of this.bodies.keys()) travels.set(body, { way: ORIGIN, turn: ORIGIN });
    for (let substep = 0; substep < substeps; substep++) {
      for (const { motion } of this.bodies.values()) motion[1] -= laws.gravity * seconds;
      for (const { row, newtons } of this.loads) row.push(newtons * seconds);
      for (const constraint of constraints) constraint.repeat();
      for (let i = 0; i < MENDING_PASSES; i++) this.pass(seconds, true);
      for (const [body, inertial] of this.bodies) {
        const travel = travels.get(body)!;
        travel.way = along(travel.way, linearOf(inertial), seconds);
        travel.turn = along(travel.turn, angularOf(inertial), seconds);
      }
      for (const constraint of constraints) constraint.advance(seconds);
      this.pass(seconds, false);
    }
    for (const constraint of constraints) constraint.finish();
    for (let i = 0; i < BOUNCE_PASSES; i++)
      for (const constraint of constraints) constraint.bounce();
    this.handBack();
    return travels;
  }

  private pass(seconds: number, mends: boolean): void {
    for (const constraint of this.constraints) constraint.press(seconds, mends);
    for (const constraint of this.constraints) constraint.rub();
  }

  private handBack(): void {
    for (const [body, inertial] of this.bodies) {
      const spin = scaled(angularOf(inertial), 1 - SPIN_DRAG * this.laws.dt);
      body.velocity = limited(linearOf(inertial), LIMITS.speed);
      body.spin = limited(spin, body.shape.rolls ? FASTEST_SPIN.round : FASTEST_SPIN.angular);
    }
    for (const [character, inertial] of this.characters) {
      const own = subtract(limited(linearOf(inertial), LIMITS.speed), character.drift);
      character.velocity = character.ground ? level(own) : own;
    }
  }

  private constraintOf(body: Body, contact: Contact): Constraint {
    const { other, arm, normal, position } = contact;
    const { friction, bounce } = body.settings;
    const inertial = this.bodies.get(body)!;
    if (other instanceof Character) {
      // It pushes a body at the height of its centre, so that a crate slides and does not tip.
      const own = { inertial, arm: normal[1] === 0 ? level(arm) : arm };
      const grip = { friction: 0, bounce, lever: 0, surface: ORIGIN };
      return new Constraint(
        contact,
        [own, { inertial: this.enter(other, body), arm: ORIGIN }],
        grip,
      );
    }
    if (!(other instanceof Body)) {
      const surface = velocityAt(other, position, this.laws.dt);
      const grip = { friction, bounce, lever: leverOf(body), surface };
      return new Constraint(contact, [{ inertial, arm }, this.fixed], grip);
    }
    const theirs = { inertial: this.bodies.get(other)!, arm: subtract(position, other.centre) };
    return new Constraint(contact, [{ inertial, arm }, theirs], {
      friction: Math.sqrt(friction * other.settings.friction),
      bounce: Math.max(bounce, other.settings.bounce),
      lever: Math.max(leverOf(body), leverOf(other)),
      surface: ORIGIN,
    });
  }

  private enter(character: Character, { shape }: Body): Inertial {
    const { velocity, drift, traits, ground } = character;
    if (!this.characters.has(character))
      this.characters.set(character, unturning(add(velocity, drift), ORIGIN));
    const ease = 1 / Math.min(traits.mass, HEAVIEST * shape.mass);
    return { ...this.characters.get(character)!, inverseMass: [ease, ground ? 0 : ease, ease] };
  }
}
