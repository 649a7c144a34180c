/** One simulation from its start to its stop, and what feeds it: the seats and the edits, or a recording. */
import { areSame } from '../../shared/causes';
import type { Pose } from '../../shared/geometry/pose';
import { LIMITS } from '../../shared/limits';
import { NO_TURN } from '../../shared/play/follow-camera';
import type { PlayStatus } from '../../shared/protocol/play';
import { Refusal } from '../../shared/refusal';
import type { Input } from '../../shared/sim/input';
import { readRecording, textOfRecording, ticksOf } from '../../shared/sim/recording/format';
import { Recorder } from '../../shared/sim/recording/recorder';
import type { Replay } from '../../shared/sim/recording/replay';
import { Simulation } from '../../shared/sim/simulation';
import { HOME } from '../../shared/views/faces';
import { quoted } from '../../shared/wording';
import { readText, writeBytes } from '../files';
import type { Host } from '../host';
import { Figures } from './figures';
import type { Loan } from './loan';
import { openingOf } from './opening';
import { Outset } from './outset';
import { causesOf, type Reached, reachedFrom, readyFrom, versionOf } from './reached';
import { Rerun, type ReplayWorld } from './rerun';
import { Seat } from './seat';
import { Wardrobe } from './wardrobe';

export interface RunOptions {
  /** With none, the world runs by itself. */
  readonly players: number;
  /** The player starts before this camera if the world has no spawn point, or with `isForced`. */
  readonly from?: { readonly pose: Pose; readonly isForced: boolean };
  /** The file to record to. */
  readonly record?: string;
  readonly replay?: { readonly path: string; readonly world: ReplayWorld };
}

/** In degrees: a player starts looking a little down. */
const FIRST_LOOK = { ...NO_TURN, pitch: -8 };

export class Run {
  /** Taken or not. */
  readonly seats = Array.from({ length: LIMITS.seats }, () => new Seat(FIRST_LOOK));
  readonly figures = new Figures();
  /** Counts the changes to the simulation. */
  version = 0;
  rerun: Rerun | undefined;

  private recording: { recorder: Recorder; path: string } | undefined;
  /** By key: the first tick at which another world changed under a recording. */
  private readonly unrecorded = new Map<string, number>();

  /** @param reached What the simulation was last given. */
  private constructor(
    private readonly host: Host,
    readonly simulation: Simulation,
    public reached: Reached,
    private readonly wardrobe: Wardrobe,
    readonly outset: Outset,
  ) {}

  /** Refuses what it can before it calls `clear`, which ends the run before it. */
  static async start(host: Host, options: RunOptions, clear: () => Promise<void>): Promise<Run> {
    const { replay, record: path, players } = options;
    const tape = replay && readRecording(replay.path, await readText(replay.path));
    const wardrobe = await Wardrobe.load();
    await clear();
    const outset = new Outset(host.edited);
    if (tape) {
      const rerun = await Rerun.open(host, replay.path, tape, replay.world);
      const run = new Run(host, rerun.replay.simulation, rerun.reached, wardrobe, outset);
      run.rerun = rerun;
      return run;
    }
    const reached = await readyFrom(host);
    const version = versionOf(reached);
    const opening = {
      ...(players > 0 && openingOf({ ...host.world, ...reached.get(HOME) }, options.from)),
      ...(players !== 1 && { players }),
    };
    const recording =
      path === undefined ? path : { recorder: new Recorder(version, opening), path };
    const simulation =
      recording?.recorder.simulation ?? new Simulation(version.document, opening, version.beyond);
    const run = new Run(host, simulation, reached, wardrobe, outset);
    run.recording = recording;
    // A file that cannot be written is refused now, and not after an hour's play.
    await run.writeRecording();
    return run;
  }

  get hasPlayer(): boolean {
    return this.simulation.seats.length > 0;
  }

  get faults(): string[] {
    const unrecorded = [...this.unrecorded].map(
      ([key, tick]) =>
        `world ${quoted(key)} changed at tick ${tick}. A recording holds only the open world's edits, so its replay may differ`,
    );
    return [...this.simulation.faults, ...unrecorded];
  }

  /** By the world's key. */
  get loans(): ReadonlyMap<string, Loan> {
    return this.wardrobe.loansTo(this.reached, this.hasPlayer);
  }

  get tick(): number {
    return this.simulation.tick;
  }

  get replay(): Replay | undefined {
    return this.rerun?.replay;
  }

  get isReplaying(): boolean {
    return this.replay !== undefined && !this.replay.isOver && !this.replay.difference;
  }

  get tape(): PlayStatus['tape'] {
    return this.isReplaying ? 'replaying' : this.recording && 'recording';
  }

  /** Whether any world has changed since the simulation was given it. */
  get isBehind(): boolean {
    return !areSame(causesOf(this.reached), causesOf(reachedFrom(this.host)));
  }

  async catchUp(): Promise<void> {
    if (this.isReplaying) throw new Refusal('the world was changed during a replay');
    const reached = await readyFrom(this.host);
    const version = versionOf(reached);
    if (this.recording) this.recording.recorder.edit(version);
    else this.simulation.edit(version.document, version.placed, version.beyond);
    for (const [key, { document }] of this.recording ? version.beyond!.worlds : []) {
      const hasChanged = (this.reached.get(key)?.document ?? document) !== document;
      if (hasChanged && !this.unrecorded.has(key)) this.unrecorded.set(key, this.tick);
    }
    this.reached = reached;
    this.version++;
  }

  async step(): Promise<void> {
    if (this.isReplaying) await this.stepReplay(this.rerun!);
    else {
      const inputs: Input[] = [];
      for (const seat of this.simulation.seats) inputs[seat] = this.seats[seat].take();
      this.driver.step(inputs);
    }
    this.version++;
  }

  /** It starts where the others did. */
  join(seat: number): void {
    this.driver.join(seat, this.simulation.opening.start);
    this.seats[seat].clear(FIRST_LOOK);
    this.version++;
  }

  leave(seat: number): void {
    this.driver.leave(seat);
    this.version++;
  }

  /** Gives nothing if there is no recording. If its file cannot be written, it goes on. */
  async endRecording(): Promise<{ path: string; ticks: number } | undefined> {
    const written = await this.writeRecording();
    this.recording = undefined;
    return written;
  }

  async end(): Promise<void> {
    this.rerun?.close();
    await this.endRecording();
  }

  private get driver(): Recorder | Simulation {
    return this.recording?.recorder ?? this.simulation;
  }

  /** The seats follow the recorded looks, so that the players take over without a jolt. */
  private async stepReplay(rerun: Rerun): Promise<void> {
    await rerun.replay.step();
    this.reached = rerun.reached;
    if (this.isReplaying) return;
    for (const { seat, heading, bearing, pitch } of this.simulation.snapshot().characters)
      if (seat !== undefined) this.seats[seat].look = { heading: heading - bearing, pitch };
  }

  private async writeRecording(): Promise<{ path: string; ticks: number } | undefined> {
    if (!this.recording) return undefined;
    const { recorder, path } = this.recording;
    const { recording } = recorder;
    await writeBytes(path, Buffer.from(textOfRecording(recording)));
    return { path, ticks: ticksOf(recording) };
  }
}
