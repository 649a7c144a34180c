/** Moves the bodies through one tick. Those whose boxes touch form an island, which sleeps and wakes as one. */
import { grown } from '../../geometry/box';
import {
  add,
  along,
  dot,
  magnitude,
  normalized,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { Character } from '../characters/character';
import { bears } from '../characters/footing';
import { pointWithin } from '../colliders';
import { level } from '../directions';
import type { Laws, Mover } from '../mover';
import { entryAmong, isWithin, type Portal, RIM } from '../portals/portal';
import type { Grid } from '../scenery/grid';
import type { Scenery } from '../scenery/scenery';
import type { Obstacle } from '../scenery/touch';
import { Body } from './body';
import { meetingsOf } from './collider-meetings';
import { continued, type Meeting, thinned } from './contact';
import { fieldMeetingsOf } from './field-meetings';
import { innerRadiusOf } from './shape';
import { Solver } from './solver';

/** In metres: a contact is listed when it is this much farther than a body goes in a tick. */
const MARGIN = 0.02;

/** In metres. The plane of a contact that is farther off would stop what only passes by. */
const FORESIGHT = { round: 0.06, angular: 0.4 };

/** A body sleeps once none of its points has been faster than this many m/s for this many seconds. */
const [STILL, SLEEP_AFTER] = [0.03, 0.5];

/** A character's normal with a smaller upward or downward part is made level. */
const SIDE = 0.85;

export interface Stage {
  readonly scenery: Scenery;
  readonly portals: readonly Portal[];
  /** Every character and body, with the box that it can reach in this tick. */
  readonly crowd: Grid<Mover>;
  readonly laws: Laws;
}

function fastestOf({ velocity, spin, shape }: Body): number {
  return magnitude(velocity) + magnitude(spin) * shape.reach;
}

/** How far any of its surface can advance in this tick. A spinning sphere's does not. */
export function sweepOf({ velocity, spin, shape }: Body, { dt, gravity }: Laws): number {
  const arm = shape.reach - (shape.rolls ? shape.colliders[0].radius : 0);
  return (magnitude(velocity) + magnitude(spin) * arm + gravity * dt) * dt + MARGIN;
}

function islandsOf(bodies: readonly Body[], { crowd, scenery, laws }: Stage): Body[][] {
  const isStirred = (body: Body): boolean =>
    scenery.isNearMotion(body.centre, body.shape.reach + FORESIGHT.angular);
  const found = new Set<Body>();
  const islands: Body[][] = [];
  for (const first of bodies) {
    if (isStirred(first)) first.wake();
    if (first.isAsleep || found.has(first)) continue;
    const island = [first];
    found.add(first);
    for (const body of island) {
      body.isAsleep = false;
      for (const other of crowd.meeting(grown(body.bounds, sweepOf(body, laws)))) {
        if (!(other instanceof Body) || found.has(other)) continue;
        found.add(other);
        island.push(other);
      }
    }
    islands.push(island);
  }
  return islands;
}

/** What a character stands on, or can step on, is its own affair. */
function meetingsWith(character: Character, body: Body, margin: number): Meeting[] {
  if (character.ground?.owner === body) return [];
  const { hip, radius } = character.build;
  const trunk = {
    owner: character,
    collider: character.capsuleFrom(bears(body, character) ? hip : radius),
  };
  return body.obstacles
    .flatMap(({ collider }) => meetingsOf(collider, trunk, margin))
    .filter(({ normal }) => normal[1] > -SIDE)
    .map((each) =>
      each.normal[1] < SIDE ? { ...each, normal: normalized(level(each.normal)) } : each,
    );
}

/** What lies behind a portal must not brake a body that will have gone through by then. */
function beforePortals(meetings: Meeting[], body: Body, { portals, laws }: Stage): Meeting[] {
  if (portals.length === 0) return meetings;
  const { centre, velocity } = body;
  const entry = entryAmong(portals, body, [centre, along(centre, velocity, laws.dt)]);
  if (!entry) return meetings;
  const { frame, half } = entry.portal.mount;
  return meetings.filter(({ position, normal }) => {
    const local = pointWithin(frame, position);
    return local[2] > RIM || !isWithin(half, local, RIM) || dot(normal, frame.z) < 1e-3;
  });
}

function findContacts(body: Body, stage: Stage): void {
  const { scenery, crowd, laws } = stage;
  const { shape, obstacles } = body;
  const sweep = sweepOf(body, laws);
  const box = grown(body.bounds, sweep);
  const against = (others: readonly Obstacle[], margin: number): Meeting[] =>
    others.flatMap((other) =>
      obstacles.flatMap(({ collider }) => meetingsOf(collider, other, margin)),
    );
  const margin = Math.min(sweep, shape.rolls ? FORESIGHT.round : FORESIGHT.angular);
  const fixed = obstacles
    .flatMap(({ collider }) => fieldMeetingsOf(collider, scenery.field, margin))
    .concat(against(scenery.around(box).obstacles, margin));
  const groups = [beforePortals(fixed, body, stage)];
  for (const other of crowd.meeting(box)) {
    if (other instanceof Character) {
      groups.push(meetingsWith(other, body, sweep + magnitude(other.velocity) * laws.dt));
    } else if (other instanceof Body && body.precedes(other) && !other.isAsleep) {
      const closing = magnitude(subtract(body.velocity, other.velocity));
      const turning =
        magnitude(body.spin) * shape.reach + magnitude(other.spin) * other.shape.reach;
      groups.push(against(other.obstacles, (closing + turning) * laws.dt + MARGIN));
    }
  }
  const meetings = groups.flatMap((group) => thinned(group, shape.reach / 16));
  body.contacts = continued(meetings, body.centre, body.contacts, shape.reach / 4);
}

/** Cuts a fast body's way short where a sphere within it would enter the scenery, before any portal. */
export function stoppedShort(
  body: Body,
  way: Vector,
  { scenery, portals }: Pick<Stage, 'scenery' | 'portals'>,
  from = body.centre,
): Vector {
  const [direction, offset] = [normalized(way), subtract(from, body.centre)];
  const whole = magnitude(way) * (entryAmong(portals, body, [from, add(from, way)])?.share ?? 1);
  let length = whole;
  for (const { collider } of body.obstacles) {
    const inner = innerRadiusOf(collider);
    if (length < inner / 2) continue;
    // The larger one may start in something, and then says nothing of what lies ahead.
    for (const radius of [0.8 * inner, 0.2 * inner]) {
      const hit = scenery.cast(add(collider.frame.origin, offset), radius, direction, length);
      if (hit?.distance === 0 && radius > inner / 2) continue;
      if (hit && dot(hit.normal, direction) < 0 && !hit.owner.shift) length = hit.distance;
      break;
    }
  }
  return length < whole ? scaled(direction, length) : way;
}

export function moveBodies(
  bodies: readonly Body[],
  characters: readonly Character[],
  stage: Stage,
): void {
  const { laws } = stage;
  const islands = islandsOf(bodies, stage);
  const awake = bodies.filter(({ isAsleep }) => !isAsleep);
  if (awake.length === 0) return;
  for (const body of awake) findContacts(body, stage);
  const solver = new Solver(awake, laws);
  for (const { ground, traits } of characters)
    if (ground?.owner instanceof Body) solver.load(ground.owner, ground.position, traits.mass);
  for (const [body, { way, turn }] of solver.solve()) {
    body.advance(stoppedShort(body, way, stage), turn);
    const moved = (magnitude(way) + magnitude(turn) * body.shape.reach) / laws.dt;
    body.stillness = Math.max(moved, fastestOf(body)) < STILL ? body.stillness + laws.dt : 0;
    const depth = innerRadiusOf(body.shape.colliders[0]);
    body.mayBeBuried ||= body.contacts.some(({ gap }) => gap < -depth);
  }
  for (const island of islands)
    if (island.every(({ stillness }) => stillness > SLEEP_AFTER))
      for (const body of island) body.sleep();
}
