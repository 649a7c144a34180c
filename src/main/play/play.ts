/**
 * Starts, paces and stops the simulation. In an editor a clock makes the ticks. Without one only
 * commands do, as fast as they can, so a script gives the same ticks every time.
 */
import { EventEmitter, once } from 'node:events';
import { setImmediate as breath, setTimeout as delay } from 'node:timers/promises';

import { areSame } from '../../shared/causes';
import type { Picture } from '../../shared/protocol/messages';
import type { Person, PlayCamera, PlayStatus } from '../../shared/protocol/play';
import type { Problem } from '../../shared/protocol/status';
import { messageOf, Refusal } from '../../shared/refusal';
import { Turns } from '../../shared/turns';
import { HOME } from '../../shared/views/faces';
import type { Host } from '../host';
import type { ViewLink } from '../view/view-link';
import type { Run, RunOptions } from './run';
import { TickClock } from './tick-clock';

/** In milliseconds: a run of ticks lets other work in this often. */
const LONGEST_STRETCH = 8;

export interface Start extends RunOptions {
  readonly camera: PlayCamera;
}

/** A picture, and the tick that it shows if the simulation runs. */
interface Taken<Kind = Picture> {
  readonly picture: Kind;
  readonly tick: number | undefined;
}

export class Play {
  run: Run | undefined;
  /** The views that have been started. */
  readonly audience = new Set<ViewLink>();
  camera: PlayCamera = 'free';
  /** By seat, for those whose camera is not that one. It holds while any follows. */
  ownCameras: readonly (Person | undefined)[] = [];
  /** These may be set before a start. A stop ends the pause and the pace. */
  paused = false;
  lockstep = false;
  /** Ticks in a second of real time. Without it, the world's own rate. */
  pace: number | undefined;
  /** Why the last run ended by itself. */
  faults: readonly string[] = [];

  private starts = 0;
  private isHeld = false;
  /** What the loans and the status were last made from. */
  private staging: readonly unknown[] = [];
  /** Ends the clock that is running. */
  private clock: AbortController | undefined;
  private readonly events = new EventEmitter<{ progress: [] }>().setMaxListeners(0);
  /** Ticks, stills and starts come one at a time. */
  private readonly turns = new Turns();

  constructor(private readonly host: Host) {}

  get status(): PlayStatus | undefined {
    const { run, paused, lockstep } = this;
    if (!run) return undefined;
    const [{ hasPlayer, tape }, { rate, seats }] = [run, run.simulation];
    return {
      run: this.starts,
      camera: this.cameraOf(0),
      hasPlayer,
      seats: Array.from({ length: (seats.at(-1) ?? -1) + 1 }, (_, seat) =>
        seats.includes(seat) ? this.cameraOf(seat) : null,
      ),
      paused,
      pace: this.pace ?? rate,
      rate,
      lockstep,
      tape,
    };
  }

  get problems(): Problem[] {
    const messages = this.run?.faults.map((fault) => `in play: ${fault}`) ?? this.faults;
    return messages.map((message) => ({ severity: 'warning', message }));
  }

  /** Whether the views' cameras follow the player. */
  get follows(): boolean {
    return this.run !== undefined && this.camera !== 'free';
  }

  /** Whether views show whole ticks, and nothing between them. */
  get isExact(): boolean {
    return !this.clock || this.lockstep || this.isHeld;
  }

  /** As `Poses` has it. */
  get glide(): number {
    return this.isExact ? 0 : 1 / this.status!.pace;
  }

  cameraOf(seat: number): PlayCamera {
    return this.camera === 'free' ? 'free' : (this.ownCameras[seat] ?? this.camera);
  }

  /** From tick 0, in place of any run. */
  async start({ camera, ...options }: Start): Promise<Run> {
    const { Run } = await import('./run');
    await this.host.loaded();
    const clear = (): Promise<void> => this.end();
    return this.turns.take(async () => {
      try {
        const { opening } = this.host;
        const run = await Run.start(this.host, options, clear);
        if (opening !== this.host.opening) throw new Refusal('another world was opened meanwhile');
        this.run = run;
        this.camera = run.hasPlayer ? camera : 'free';
        this.ownCameras = [];
        this.starts++;
        this.faults = [];
        return run;
      } finally {
        this.restage();
        this.host.bakeAgain();
        this.changed();
      }
    });
  }

  /** It has stopped by the time that this returns. The promise is for the writing of a recording. */
  stop(): Promise<void> {
    if (!this.run) return Promise.resolve();
    const ended = this.end();
    this.paused = false;
    this.pace = undefined;
    this.restage();
    this.host.bakeAgain();
    this.changed();
    return ended;
  }

  /** For a stop that nobody is waiting for. Its cause and its failure go among the problems. */
  async abandon(cause?: unknown): Promise<void> {
    const { tick } = this.run ?? {};
    const messages = cause ? [`play stopped at tick ${tick}: ${messageOf(cause)}`] : [];
    await this.stop().catch((error: unknown) => messages.push(messageOf(error)));
    if (messages.length > 0) this.report(messages);
  }

  /** As the host closes. The figures' bakes stay wanted, so the store gets them. */
  async close(): Promise<void> {
    this.clock?.abort();
    await this.end().catch((error: unknown) => this.report([messageOf(error)]));
  }

  set(
    changes: Partial<Pick<Play, 'camera' | 'ownCameras' | 'paused' | 'lockstep' | 'pace'>>,
  ): void {
    Object.assign(this, changes);
    this.changed();
  }

  /** An editor's pause shows what an edit does to the bodies at once. Otherwise the next tick takes it. */
  followEdit(): void {
    const { run } = this;
    if (!run || !this.paused || !this.host.options.watch || run.isReplaying) return;
    void this.turns.take(async () => {
      if (this.run !== run || !run.isBehind) return;
      await run.catchUp().catch((error: unknown) => this.abandon(error));
      this.restage();
      this.announce();
    });
  }

  /** Lets players join and leave, between two ticks. */
  reseat(change: (run: Run) => void): Promise<void> {
    return this.turns.take(() => {
      if (!this.run) return;
      if (this.run.isReplaying) throw new Refusal('a replay has the seats');
      change(this.run);
      if (!this.run.hasPlayer) this.camera = 'free';
      this.restage();
      this.announce();
    });
  }

  endRecording(): ReturnType<Run['endRecording']> {
    return this.turns.take(() => this.run?.endRecording().finally(() => this.host.emit('change')));
  }

  /** When an editor's last view has gone, play waits for another. */
  leave(link: ViewLink): void {
    for (const seat of this.run?.seats ?? []) seat.hold(link.poses);
    if (this.audience.delete(link) && this.audience.size === 0 && this.clock)
      this.set({ paused: true });
  }

  /** Makes these ticks now, whatever the clock says. Fewer, if the run ends or a replay does. */
  step(ticks: number, signal?: AbortSignal): Promise<void> {
    const { run } = this;
    return this.turns.take(() => run && this.advance(run, ticks, { signal }));
  }

  /** Resolves when these ticks have passed, or the run or a replay has ended. */
  async pass(ticks: number, signal?: AbortSignal): Promise<void> {
    const { run } = this;
    if (!run || !this.host.options.watch) return this.step(ticks, signal);
    const [goal, { isReplaying }] = [run.tick + ticks, run];
    while (this.run === run && run.tick < goal && run.isReplaying === isReplaying)
      await once(this.events, 'progress', { signal });
  }

  /** No tick passes while it is taken. */
  still<Kind>(link: ViewLink, take: () => Promise<Kind>): Promise<Taken<Kind>> {
    return this.held(() => this.taken(link, take));
  }

  /** Under lockstep, and where there is no clock, each frame has the next tick. */
  async burst(
    link: ViewLink,
    frames: number,
    keep: (frame: Taken) => Promise<void>,
  ): Promise<void> {
    const leads = this.isExact;
    const work = async (): Promise<void> => {
      for (let i = 0; i < frames; i++) {
        if (leads && this.run && !this.paused) await this.advance(this.run, 1, { drawn: link });
        await keep(await this.taken(link, () => link.view.captureNext()));
      }
    };
    return leads ? this.held(work) : work();
  }

  private async taken<Kind>(link: ViewLink, take: () => Promise<Kind>): Promise<Taken<Kind>> {
    await link.poses.send();
    // Calls reach a view in order, so it draws the poses that were sent last.
    const { tick } = link.poses;
    return { tick, picture: await take() };
  }

  private held<T>(work: () => Promise<T>): Promise<T> {
    if (!this.run) return work();
    return this.turns.take(() => {
      this.isHeld = true;
      return work().finally(() => (this.isHeld = false));
    });
  }

  private async end(): Promise<void> {
    const { run } = this;
    this.run = undefined;
    await run?.end();
  }

  /** After anything that may have changed the run's worlds or its players. */
  private restage(): void {
    const { run, host } = this;
    const causes = [run, run?.reached, run?.simulation.seats.join()];
    if (areSame(causes, this.staging)) return;
    this.staging = causes;
    const loans = run?.loans;
    for (const key of [HOME, ...host.far.hosts.keys()])
      host.far.hostOf(key)!.borrow(loans?.get(key));
    host.emit('change');
  }

  private report(faults: readonly string[]): void {
    this.faults = faults;
    this.host.emit('change');
  }

  private changed(): void {
    this.clock?.abort();
    const { run, paused, host } = this;
    this.clock = run && !paused && host.options.watch ? new AbortController() : undefined;
    // It rejects when it is aborted.
    if (this.clock) this.keepTime(run!, this.clock.signal).catch(() => undefined);
    host.emit('change');
    this.events.emit('progress');
  }

  private async keepTime(run: Run, signal: AbortSignal): Promise<void> {
    for (const clock = new TickClock(performance.now()); ;) {
      const pace = this.pace ?? run.simulation.rate;
      await delay(Math.ceil(clock.untilNext(performance.now(), pace)), undefined, { signal });
      const due = clock.take(performance.now(), pace);
      await this.turns.take(() =>
        this.advance(run, this.lockstep ? Math.min(due, 1) : due, { signal }),
      );
    }
  }

  /**
   * A failure stops the run, and goes among the problems.
   * @param drawn A view whose frame the caller draws.
   */
  private async advance(
    run: Run,
    ticks: number,
    { signal, drawn }: { signal?: AbortSignal; drawn?: ViewLink },
  ): Promise<void> {
    const goesOn = (): boolean => this.run === run && !signal?.aborted;
    try {
      for (let i = 0, rested = performance.now(); i < ticks && goesOn(); i++) {
        if (run.isBehind) await run.catchUp();
        if (!goesOn()) break;
        const { isReplaying } = run;
        await run.step();
        if (this.run === run) this.restage();
        if (this.lockstep) await this.eachView((link) => this.present(link, link !== drawn));
        if (isReplaying && !run.isReplaying) return this.set({ paused: true });
        if (performance.now() - rested < LONGEST_STRETCH) continue;
        this.announce();
        await breath();
        rested = performance.now();
      }
    } catch (error) {
      if (this.run === run) await this.abandon(error);
    }
    this.announce();
  }

  private async present(link: ViewLink, draws: boolean): Promise<void> {
    await link.settled();
    await link.view.settleLight();
    if (draws) await (this.host.options.watch ? link.view.presented() : link.view.captureNext());
  }

  /** A view that has gone, or has lost its device, holds up no other. */
  private eachView(work: (link: ViewLink) => unknown): Promise<unknown> {
    return Promise.allSettled([...this.audience].map(work));
  }

  /** A script's view is sent only the ticks that it draws, which do not depend on the time that they took. */
  private announce(): void {
    if (this.host.options.watch) for (const { poses } of this.audience) poses.nudge();
    this.events.emit('progress');
  }
}
