/** One simulation from its start to its stop, and what feeds it: the seat and the edits, or a recording. */
import type { Pose } from '../../shared/geometry/pose';
import { NO_TURN } from '../../shared/play/follow-camera';
import type { PlayStatus } from '../../shared/protocol/play';
import { Refusal } from '../../shared/refusal';
import { readRecording, textOfRecording, ticksOf } from '../../shared/sim/recording/format';
import { Recorder, type Version } from '../../shared/sim/recording/recorder';
import type { Replay } from '../../shared/sim/recording/replay';
import { type Opening, Simulation } from '../../shared/sim/simulation';
import { filesDigested } from '../assets/digestion';
import { readText, writeBytes } from '../files';
import type { Host } from '../host';
import type { OpenWorld } from '../open-world';
import type { Sweep } from './boom';
import { Figures } from './figures';
import { openingOf } from './opening';
import { Outset } from './outset';
import { Rerun, type ReplayWorld } from './rerun';
import { Seat } from './seat';

export interface RunOptions {
  readonly hasPlayer: boolean;
  /** The player starts before this camera if the world has no spawn point, or with `isForced`. */
  readonly from?: { readonly pose: Pose; readonly isForced: boolean };
  /** The file to record to. */
  readonly record?: string;
  readonly replay?: { readonly path: string; readonly world: ReplayWorld };
}

/** In degrees: a player starts looking a little down. */
const FIRST_PITCH = -8;

async function digestedVersion(host: Host): Promise<Version & { world: OpenWorld }> {
  const { world, edited } = host;
  const { written } = edited;
  await filesDigested(world.document);
  return { world, written, document: world.document, placed: world.placed };
}

export class Run {
  readonly seat = new Seat({ ...NO_TURN, pitch: FIRST_PITCH });
  /** Counts the changes to the simulation. */
  version = 0;

  private recording: { recorder: Recorder; path: string } | undefined;
  private rerun: Rerun | undefined;

  /** @param world The last that the simulation was given. */
  private constructor(
    private readonly host: Host,
    readonly simulation: Simulation,
    private world: OpenWorld,
    readonly figures: Figures,
    readonly outset: Outset,
    readonly hasPlayer: boolean,
  ) {}

  /** Refuses what it can before it calls `clear`, which ends the run before it. */
  static async start(host: Host, options: RunOptions, clear: () => Promise<void>): Promise<Run> {
    const { replay, record: path } = options;
    const tape = replay && readRecording(replay.path, await readText(replay.path));
    const hasPlayer = tape ? tape.opening.players !== 0 : options.hasPlayer;
    const figures = await Figures.load(hasPlayer);
    await clear();
    const outset = new Outset(host.edited);
    if (tape) {
      const rerun = await Rerun.open(host, replay.path, tape, replay.world);
      const run = new Run(host, rerun.replay.simulation, host.world, figures, outset, hasPlayer);
      run.rerun = rerun;
      return run;
    }
    const version = await digestedVersion(host);
    const opening: Opening = hasPlayer ? openingOf(version.world, options.from) : { players: 0 };
    const recording =
      path === undefined ? path : { recorder: new Recorder(version, opening), path };
    const simulation = recording?.recorder.simulation ?? new Simulation(version.document, opening);
    const run = new Run(host, simulation, version.world, figures, outset, hasPlayer);
    run.recording = recording;
    // A file that cannot be written is refused now, and not after an hour's play.
    await run.writeRecording();
    return run;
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

  /** Whether the world has been edited since the simulation was given it. */
  get isBehind(): boolean {
    return this.world !== this.host.world;
  }

  readonly sweep: Sweep = (from, radius, way, length) =>
    Math.max(this.simulation.scenery.cast(from, radius, way, length)?.distance ?? length, 0);

  async catchUp(): Promise<void> {
    if (this.isReplaying) throw new Refusal('the world was changed during a replay');
    const version = await digestedVersion(this.host);
    if (this.recording) this.recording.recorder.edit(version);
    else this.simulation.edit(version.document, version.placed);
    this.world = version.world;
    this.version++;
  }

  async step(): Promise<void> {
    if (this.isReplaying) await this.stepReplay(this.replay!);
    else
      (this.recording?.recorder ?? this.simulation).step(this.hasPlayer ? [this.seat.take()] : []);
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

  /** The seat follows the recorded look, so that the player takes over without a jolt. */
  private async stepReplay(replay: Replay): Promise<void> {
    await replay.step();
    this.world = this.host.world;
    if (this.isReplaying || !this.hasPlayer) return;
    const [{ heading, bearing, pitch }] = this.simulation.snapshot().characters;
    this.seat.look = { heading: heading - bearing, pitch };
  }

  private async writeRecording(): Promise<{ path: string; ticks: number } | undefined> {
    if (!this.recording) return undefined;
    const { recorder, path } = this.recording;
    const { recording } = recorder;
    await writeBytes(path, Buffer.from(textOfRecording(recording)));
    return { path, ticks: ticksOf(recording) };
  }
}
