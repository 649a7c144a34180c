/**
 * A world in play. Its state follows from the worlds, the calls and the inputs that it was given, to
 * the bit and in every engine: it computes with + − × ÷ and square roots, and asks only the
 * fixed-point field. Reading it changes nothing.
 */
import { type Placed, visiblePlacements } from '../document/placements';
import { DEFAULT_TRAITS } from '../document/play/character';
import { DEFAULT_PLAY, type PlaySettings } from '../document/play/settings';
import type { World } from '../document/schema';
import { type Affine, affineOf } from '../geometry/affine';
import { ORIGIN, type Vector } from '../geometry/vector';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { Body } from './bodies/body';
import { Character } from './characters/character';
import { digOut } from './digging';
import { DOWN, uprightFrame } from './directions';
import { StateHash } from './hash';
import type { Inputs } from './input';
import type { Mover } from './mover';
import { type Anchors, Places } from './places';
import { reportsOf } from './reports';
import { Roster } from './roster';
import { Scenery } from './scenery/scenery';
import type { ContactReport, Snapshot } from './snapshot';
import { runTick } from './tick';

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

/** In metres, under the lowest placement's origin. */
const ABYSS_DEPTH = 50;

/** In seconds. */
const JAMMED_AFTER = 0.5;

export class Simulation {
  /** How many have been completed. */
  tick = 0;
  /** Ticks in a second. It is the first world's: an edit does not change it. */
  readonly rate: number;
  /** Its `cast` serves a camera. */
  readonly scenery = new Scenery();

  private readonly roster = new Roster();
  private settings: PlaySettings = DEFAULT_PLAY;
  private places!: Places;
  private lowest = 0;
  /** By seat: where it was told to start. */
  private readonly starts: (Start | undefined)[] = [];

  /** The files that its nodes name must have been digested. */
  constructor(
    world: World,
    private readonly opening: Opening = {},
  ) {
    this.rate = (world.play ?? DEFAULT_PLAY).rate;
    this.edit(world);
    for (let seat = 0; seat < (opening.players ?? 1); seat++) this.join(seat, opening.start);
  }

  /** In seconds. */
  get time(): number {
    return this.tick / this.rate;
  }

  /** Why solids or bodies are missing, if any are. */
  get faults(): string[] {
    return [...this.scenery.field.faults, ...this.roster.faults];
  }

  private get movers(): Mover[] {
    return [...this.roster.characters, ...this.roster.bodies];
  }

  /** Seats a player, or sends one that is seated to a start. Without one it takes the seat's spawn point. */
  join(seat: number, start?: Start): void {
    if (!(Number.isInteger(seat) && seat >= 0 && seat < LIMITS.seats))
      throw new Refusal(`there are at most ${LIMITS.seats} players`);
    const traits = this.settings.player ?? DEFAULT_TRAITS;
    this.starts[seat] = start;
    this.restart((this.roster.players[seat] ??= new Character(`player ${seat + 1}`, seat, traits)));
    this.rescue();
  }

  leave(seat: number): void {
    if (this.roster.players[seat]) this.roster.players[seat] = undefined;
    for (const body of this.roster.bodies) body.wake();
  }

  /**
   * The next tick is played in this world. All bodies wake, what is buried comes out, and a body or a
   * character whose own transform has changed starts again from there. A refusal changes nothing.
   */
  edit(world: World, placed: readonly Placed[] = visiblePlacements(world)): void {
    const { roster, scenery } = this;
    roster.update(world, placed);
    this.settings = world.play ?? DEFAULT_PLAY;
    scenery.update(
      world,
      placed.filter(({ id }) => !roster.isCarried(id)),
      this.time,
    );
    this.places = new Places(world, this.anchorsAmong(placed));
    this.lowest = placed.reduce((least, { toWorld }) => Math.min(least, toWorld.origin[1]), 0);
    for (const body of roster.bodies) body.wake();
    for (const mover of this.movers) mover.mayBeBuried = true;
    this.rescue();
  }

  step(inputs: Inputs = []): void {
    const laws = { dt: 1 / this.rate, gravity: this.settings.gravity };
    runTick(this.roster, this.scenery, inputs, laws, ++this.tick / this.rate);
    const { movers } = this;
    this.places.teleport(movers);
    for (const mover of movers) if (this.isLost(mover)) this.restart(mover);
    this.rescue();
  }

  /** Sixteen hexadecimal digits. */
  hash(): string {
    const hash = new StateHash();
    hash.add(this.tick);
    for (const mover of this.movers) mover.hashInto(hash);
    return hash.toString();
  }

  snapshot(): Snapshot {
    return {
      tick: this.tick,
      time: this.time,
      bodies: this.roster.bodies.map((body) => body.pose()),
      characters: this.roster.characters.map((character) => character.pose()),
    };
  }

  /** Of the last tick. A sleeping body has those that it fell asleep with. */
  contacts(): ContactReport[] {
    return reportsOf(this.roster);
  }

  private anchorsAmong(placed: readonly Placed[]): Anchors {
    let byId: Map<number, Placed> | undefined;
    return (id) => {
      const parent = (byId ??= new Map(placed.map((each) => [each.id, each]))).get(id);
      if (!parent) return undefined;
      if (this.roster.isCarried(id)) return () => this.roster.frameOf(parent);
      const platform = this.scenery.platforms.of(id);
      return () => platform?.now.frame ?? parent.toWorld;
    };
  }

  private startOf(seat: number): Affine {
    const given = this.starts[seat];
    const { position, heading } = given ??
      this.opening.fallback ?? { position: ORIGIN, heading: 0 };
    return (given ? undefined : this.places.startOf(seat)) ?? uprightFrame(position, heading);
  }

  private restart(mover: Mover): void {
    if (mover instanceof Body) return mover.goHome();
    const extra = this.roster.extras.find(({ character }) => character === mover);
    mover.standAt(extra ? affineOf(extra.entry) : this.startOf((mover as Character).seat!));
  }

  /** Without `abyss`, a deep pit is not one: there must be nothing beneath. */
  private isLost({ centre }: Mover): boolean {
    const { abyss } = this.settings;
    if (Math.max(Math.abs(centre[0]), Math.abs(centre[1]), Math.abs(centre[2])) > LIMITS.metres)
      return true;
    if (abyss !== undefined) return centre[1] < abyss;
    return (
      centre[1] < this.lowest - ABYSS_DEPTH &&
      !this.scenery.cast(centre, 0, DOWN, LIMITS.queryMetres)
    );
  }

  /** A character that has arrived also steps out of the others. */
  private rescue(): void {
    const { movers } = this;
    for (const mover of movers) {
      const isJammed = mover instanceof Character && mover.jammed > JAMMED_AFTER;
      if (isJammed) mover.jammed = 0;
      else if (!mover.mayBeBuried) continue;
      const others = mover instanceof Body ? [] : movers.filter((other) => other !== mover);
      if (!digOut(mover, this.scenery, others, isJammed)) this.restart(mover);
      mover.mayBeBuried = false;
      mover.seenAt = mover.centre;
    }
  }
}
