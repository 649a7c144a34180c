/**
 * A world in play, with those that its portals lead into. Its state follows from the worlds, the calls and
 * the inputs that it was given, to the bit and in every engine: it computes with + − × ÷ and square roots,
 * and asks only the fixed-point field. Reading it changes nothing.
 */
import { type Placed, visiblePlacements } from '../document/placements';
import { DEFAULT_TRAITS } from '../document/play/character';
import { DEFAULT_PLAY } from '../document/play/settings';
import type { World } from '../document/schema';
import { type Affine, affineOf } from '../geometry/affine';
import { ORIGIN, type Vector } from '../geometry/vector';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { HOME } from '../views/faces';
import { quoted } from '../wording';
import { Body } from './bodies/body';
import { Character } from './characters/character';
import { digOut } from './digging';
import { uprightFrame } from './directions';
import { StateHash } from './hash';
import type { Inputs } from './input';
import type { Mover } from './mover';
import { doorsOf } from './portals/doors';
import { passThrough, twinOf, wayBackOf } from './portals/passing';
import type { Doorway } from './portals/portal';
import { Realm } from './realm';
import { reportsOf } from './reports';
import { refuseCrowding } from './roster';
import type { Scenery } from './scenery/scenery';
import type { ContactReport, Located, Snapshot } from './snapshot';
import { intentsOf, runTick } from './tick';
import { type Beyond, NOTHING_BEYOND } from './worlds';

/** Of a player's feet. The heading is in degrees about +Y, and at 0 looks down -Z. */
export interface Start {
  readonly position: Vector;
  readonly heading: number;
}

export interface Opening {
  /** How many seats are taken. Without it, one. */
  readonly players?: number;
  /** Where they start, whatever spawn points the world has. */
  readonly start?: Start;
  /** Where they start if it has none. Without this, the origin. */
  readonly fallback?: Start;
}

/** In seconds. */
const JAMMED_AFTER = 0.5;

const isIn =
  (key: string) =>
  ({ whereabouts }: Mover): boolean =>
    whereabouts.world === key;

/** What a message about a world begins with. */
const about = (key: string): string => (key === HOME ? '' : `world ${quoted(key)}: `);

export class Simulation {
  /** How many have been completed. */
  tick = 0;
  /** Ticks in a second. It is the first world's: an edit does not change it. */
  readonly rate: number;

  private readonly home = new Realm(HOME);
  /** By key, the open world first. */
  private realms = new Map([[HOME, this.home]]);
  /** The keys of the worlds that went out of play while they had visitors. */
  private readonly abandoned = new Set<string>();
  /** By seat: where it was told to start. */
  private readonly starts: (Start | undefined)[] = [];

  /** The files that its nodes name must have been digested. */
  constructor(
    world: World,
    readonly opening: Opening = {},
    beyond?: Beyond,
  ) {
    this.rate = (world.play ?? DEFAULT_PLAY).rate;
    this.edit(world, undefined, beyond);
    for (let seat = 0; seat < (opening.players ?? 1); seat++) this.join(seat, opening.start);
  }

  /** In seconds. */
  get time(): number {
    return this.tick / this.rate;
  }

  /** Why solids, bodies or worlds are missing, if any are. */
  get faults(): string[] {
    const ofRealms = [...this.realms].flatMap(([key, { faults }]) =>
      faults.map((fault) => about(key) + fault),
    );
    const gone = 'no portal leads there any longer, so its visitors have started again';
    return [...ofRealms, ...[...this.abandoned].map((key) => about(key) + gone)];
  }

  /** Those that are taken, from 0. */
  get seats(): number[] {
    return this.home.roster.players.flatMap((player) => player?.seat ?? []);
  }

  private get characters(): Character[] {
    return [...this.realms.values()].flatMap(({ roster }) => roster.characters);
  }

  private get bodies(): Body[] {
    return ([] as Body[]).concat(...[...this.realms.values()].map(({ roster }) => roster.bodies));
  }

  private get movers(): (Character | Body)[] {
    return [...this.characters, ...this.bodies];
  }

  /** Its `cast` serves a camera. */
  sceneryOf(world: string): Scenery {
    return this.realms.get(world)!.scenery;
  }

  doorwaysOf(world: string): Doorway[] {
    const { portals } = this.realms.get(world)!;
    return portals.flatMap((portal) => (portal.mount.isThere ? portal.doorway : []));
  }

  /** Out of the portal that a player last came through. */
  wayBackOf(seat: number): Doorway | undefined {
    return wayBackOf(this.home.roster.players[seat]!, this.realms);
  }

  /** Seats a player, or sends one that is seated to a start. Without one it takes the seat's spawn point. */
  join(seat: number, start?: Start): void {
    if (!(Number.isInteger(seat) && seat >= 0 && seat < LIMITS.seats))
      throw new Refusal(`there are at most ${LIMITS.seats} players`);
    const { settings, roster } = this.home;
    const traits = settings.player ?? DEFAULT_TRAITS;
    this.starts[seat] = start;
    this.restart(
      (roster.players[seat] ??= new Character(`player ${seat + 1}`, seat, traits, HOME)),
    );
    this.rescue();
  }

  leave(seat: number): void {
    const { players } = this.home.roster;
    if (players[seat]) players[seat] = undefined;
    for (const body of this.bodies) body.wake();
  }

  /**
   * The next tick is played in these worlds. All bodies wake, what is buried comes out, and a body or a
   * character whose own transform has changed starts again from there. A refusal changes nothing.
   */
  edit(
    document: World,
    placed: readonly Placed[] = visiblePlacements(document),
    { links, worlds: far }: Beyond = NOTHING_BEYOND,
  ): void {
    const worlds = new Map([[HOME, { document, placed, links }], ...far]);
    for (const [key, world] of worlds) refuseCrowding(world.placed, about(key));
    const [doors, { height }] = [doorsOf(worlds), document.play?.player ?? DEFAULT_TRAITS];
    const keys = [...worlds.keys()].sort();
    const realms = new Map(keys.map((key) => [key, this.realms.get(key) ?? new Realm(key)]));
    this.realms = realms;
    for (const [key, realm] of realms) {
      realm.update(worlds.get(key)!, doors.get(key)!, height, this.time);
      this.abandoned.delete(key);
    }
    for (const [key, realm] of realms) realm.hang(doors.get(key)!, height, realms);
    for (const mover of this.movers) {
      if (mover instanceof Body) mover.wake();
      mover.mayBeBuried = true;
      if (realms.has(mover.whereabouts.world)) continue;
      this.abandoned.add(mover.whereabouts.world);
      this.restart(mover);
    }
    this.rescue();
  }

  step(inputs: Inputs = []): void {
    const { realms, bodies, movers } = this;
    const [dt, time] = [1 / this.rate, ++this.tick / this.rate];
    const all = [...realms.values()].flatMap(({ roster }) => [...intentsOf(roster, inputs, dt)]);
    for (const [key, realm] of realms) {
      const intents = new Map(all.filter(([character]) => isIn(key)(character)));
      const laws = { dt, gravity: realm.settings.gravity };
      runTick(realm, { intents, bodies: bodies.filter(isIn(key)) }, laws, time);
    }
    if (this.hasPortals) for (const mover of movers) passThrough(mover, realms, dt);
    for (const [key, { places }] of realms) places.teleport(movers.filter(isIn(key)));
    for (const mover of movers) if (this.realmOf(mover).hasLost(mover)) this.restart(mover);
    this.rescue(movers);
  }

  /** Sixteen hexadecimal digits. */
  hash(): string {
    const hash = new StateHash();
    hash.add(this.tick);
    for (const mover of this.movers) mover.hashInto(hash);
    return hash.toString();
  }

  snapshot(): Snapshot {
    const { tick, time, hasPortals } = this;
    const twinned = <Pose extends Located>(mover: Mover, pose: Pose): Pose => {
      const twin = hasPortals && twinOf(mover, this.realms, 1 / this.rate);
      return twin ? { ...pose, otherPart: twin } : pose;
    };
    return {
      tick,
      time,
      bodies: this.bodies.map((body) => twinned(body, body.pose())),
      characters: this.characters.map((character) => twinned(character, character.pose())),
    };
  }

  /**
   * Of the last tick, in the open world, and without those behind a portal or of another world's bodies.
   * A sleeping body has those that it fell asleep with.
   */
  contacts(): ContactReport[] {
    const bodies = this.bodies.filter(isIn(HOME));
    const visitors = new Set(
      bodies.flatMap(({ whereabouts, party }) => (whereabouts.native === HOME ? [] : party)),
    );
    return reportsOf(this.characters.filter(isIn(HOME)), bodies).filter(
      ({ mover, other, position }) =>
        !visitors.has(mover) &&
        !visitors.has(other) &&
        !this.home.portals.some((portal) => portal.hides(position)),
    );
  }

  private get hasPortals(): boolean {
    return [...this.realms.values()].some(({ portals }) => portals.length > 0);
  }

  private realmOf({ whereabouts }: Mover): Realm {
    return this.realms.get(whereabouts.world)!;
  }

  private startOf(seat: number): Affine {
    const given = this.starts[seat];
    const { position, heading } = given ??
      this.opening.fallback ?? { position: ORIGIN, heading: 0 };
    return (given ? undefined : this.home.places.startOf(seat)) ?? uprightFrame(position, heading);
  }

  private restart(mover: Character | Body): void {
    if (mover instanceof Body) return mover.goHome();
    const { extras } = this.realms.get(mover.whereabouts.native)!.roster;
    const extra = extras.find(({ character }) => character === mover);
    mover.startAt(extra ? affineOf(extra.entry) : this.startOf(mover.seat!));
  }

  /** A character that has arrived also steps out of the others. */
  private rescue(movers = this.movers): void {
    for (const mover of movers) {
      const isJammed = mover instanceof Character && mover.jammed > JAMMED_AFTER;
      if (isJammed) mover.jammed = 0;
      else if (!mover.mayBeBuried) continue;
      const { key, scenery } = this.realmOf(mover);
      const others =
        mover instanceof Body ? [] : movers.filter((other) => other !== mover && isIn(key)(other));
      if (!digOut(mover, scenery, others, isJammed)) this.restart(mover);
      mover.mayBeBuried = false;
      mover.seenAt = mover.centre;
    }
  }
}
