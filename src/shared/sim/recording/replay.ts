import type { JsonObject } from '../../document/json';
import { LiveWorld } from '../../document/live-world';
import { readWorld } from '../../document/read';
import type { World } from '../../document/schema';
import { isObject } from '../../document/schema-parts';
import { applyOps } from '../../protocol/edits';
import { Refusal } from '../../refusal';
import type { Input } from '../input';
import { Simulation } from '../simulation';
import type { Beyond } from '../worlds';
import { type Happening, HASH_DIGITS, type Recording, ticksOf, unpacked } from './format';

export interface Prepared {
  /** With its files digested. */
  readonly document: World;
  readonly beyond?: Beyond;
}

/** Is given each version of the world before it is played. */
export type Prepare = (document: World, written: JsonObject) => Prepared | Promise<Prepared>;

export interface Difference {
  /** The first after which the state was not the recorded one, counted from 1. */
  readonly tick: number;
  readonly recorded: string;
  readonly found: string;
}

function liveWorldOf(written: unknown): LiveWorld {
  return new LiveWorld(
    written as JsonObject,
    readWorld('the recorded world', JSON.stringify(written)),
  );
}

/** A `LiveWorld` follows only a world whose placements all have ids. */
function canFollow(written: unknown): written is JsonObject {
  if (!isObject(written)) return false;
  const { placements = [] } = written;
  return Array.isArray(placements) && placements.every((each) => isObject(each) && 'id' in each);
}

/** Plays a recording again, and holds each tick against it. */
export class Replay {
  difference: Difference | undefined;

  private next = 0;
  private readonly inputs: (Input | undefined)[] = [];

  private constructor(
    readonly recording: Recording,
    private world: LiveWorld,
    readonly simulation: Simulation,
    private readonly prepare: Prepare,
  ) {}

  /** Refuses a recording whose world is not valid. */
  static async open(
    recording: Recording,
    prepare: Prepare = (document) => ({ document }),
  ): Promise<Replay> {
    const world = liveWorldOf(recording.world);
    const { document, beyond } = await prepare(world.document, world.written);
    const simulation = new Simulation(document, recording.opening, beyond);
    return new Replay(recording, world, simulation, prepare);
  }

  get ticks(): number {
    return ticksOf(this.recording);
  }

  get isOver(): boolean {
    return this.simulation.tick >= this.ticks;
  }

  /** Plays one tick, unless it is over. Refuses an edit that is not valid. */
  async step(): Promise<void> {
    if (this.isOver) return;
    const { simulation, recording } = this;
    const { tick } = simulation;
    while (recording.events[this.next]?.tick === tick)
      await this.follow(recording.events[this.next++]);
    simulation.step(this.inputs);
    const recorded = recording.hashes.slice(HASH_DIGITS * tick, HASH_DIGITS * (tick + 1));
    const found = simulation.hash().slice(0, HASH_DIGITS);
    if (found !== recorded) this.difference ??= { tick: tick + 1, recorded, found };
  }

  /** Plays to the end, or to the first tick that differs. */
  async run(): Promise<Difference | undefined> {
    while (!this.isOver && !this.difference) await this.step();
    return this.difference;
  }

  private async follow(event: Happening): Promise<void> {
    const { simulation } = this;
    if (event.type === 'input')
      this.inputs[event.seat] = event.input ? unpacked(event.input) : undefined;
    else if (event.type === 'join') simulation.join(event.seat, event.start);
    else if (event.type === 'leave') simulation.leave(event.seat);
    else {
      try {
        const written: unknown = applyOps(this.world.written, event.ops);
        if (canFollow(written) && canFollow(this.world.written)) this.world.advance(written);
        else this.world = liveWorldOf(written);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal(`the edit after tick ${event.tick}: ${error.message}`);
      }
      const { document, beyond } = await this.prepare(this.world.document, this.world.written);
      simulation.edit(document, undefined, beyond);
    }
  }
}
