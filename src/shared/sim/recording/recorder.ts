import { diff } from '../../document/diff';
import { type JsonObject, sameJson } from '../../document/json';
import type { Placed } from '../../document/placements';
import type { World } from '../../document/schema';
import { LIMITS } from '../../limits';
import type { Inputs } from '../input';
import { type Opening, Simulation, type Start } from '../simulation';
import { type Beyond, NOTHING_BEYOND } from '../worlds';
import {
  type Happening,
  HASH_DIGITS,
  markOf,
  packed,
  type PackedInput,
  type Recording,
  RECORDING_VERSION,
} from './format';

/** One version of a world: as its file has it, and as it is played, with its files digested. */
export interface Version {
  readonly written: JsonObject;
  readonly document: World;
  readonly placed?: readonly Placed[];
  readonly beyond?: Beyond;
}

/** Runs a simulation from its first tick, and notes all that is done to it. */
export class Recorder {
  readonly simulation: Simulation;

  private readonly first: JsonObject;
  private written: JsonObject;
  private readonly events: Happening[] = [];
  private readonly hashes: string[] = [];
  private readonly held: (PackedInput | null)[] = [];
  private readonly marks = new Map<string, string>();

  constructor(
    { written, document, beyond }: Version,
    private readonly opening: Opening = {},
  ) {
    this.simulation = new Simulation(document, opening, beyond);
    this.mark(beyond);
    this.first = this.written = written;
  }

  /** Play goes on, and the recording keeps its first `LIMITS.recordedTicks` ticks. */
  get isFull(): boolean {
    return this.hashes.length >= LIMITS.recordedTicks;
  }

  /** So far. */
  get recording(): Recording {
    const { first: world, opening, events, hashes } = this;
    return {
      kilnRecording: RECORDING_VERSION,
      world,
      opening,
      ...(this.marks.size > 0 && { far: Object.fromEntries(this.marks) }),
      events: [...events],
      hashes: hashes.join(''),
    };
  }

  step(inputs: Inputs = []): void {
    const { tick } = this.simulation;
    for (let seat = 0; seat < LIMITS.seats; seat++) {
      const given = inputs[seat];
      const input = given ? packed(given) : null;
      if (!sameJson(input, this.held[seat] ?? null))
        this.note({ tick, type: 'input', seat, input });
      this.held[seat] = input;
    }
    this.simulation.step(inputs);
    if (!this.isFull) this.hashes.push(this.simulation.hash().slice(0, HASH_DIGITS));
  }

  edit({ written, document, placed, beyond }: Version): void {
    this.simulation.edit(document, placed, beyond);
    this.mark(beyond);
    this.note({ tick: this.simulation.tick, type: 'edit', ops: diff(this.written, written) });
    this.written = written;
  }

  join(seat: number, start?: Start): void {
    this.simulation.join(seat, start);
    this.note({ tick: this.simulation.tick, type: 'join', seat, start });
  }

  leave(seat: number): void {
    this.simulation.leave(seat);
    this.note({ tick: this.simulation.tick, type: 'leave', seat });
  }

  private mark({ worlds } = NOTHING_BEYOND): void {
    for (const [key, { document }] of worlds)
      if (!this.marks.has(key)) this.marks.set(key, markOf(document));
  }

  private note(event: Happening): void {
    if (!this.isFull) this.events.push(event);
  }
}
