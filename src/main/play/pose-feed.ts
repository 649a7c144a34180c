import { z } from 'zod';

import type { Pose } from '../../shared/geometry/pose';
import { LIMITS } from '../../shared/limits';
import { DISTANCES, turnBetween } from '../../shared/play/follow-camera';
import type { ViewApi, ViewState } from '../../shared/protocol/messages';
import type { Steering } from '../../shared/protocol/play';
import type { Remote } from '../../shared/protocol/port';
import type { Poses, SeatView } from '../../shared/protocol/poses';
import { Refusal } from '../../shared/refusal';
import { HOME } from '../../shared/views/faces';
import type { Host } from '../host';
import type { Run } from './run';
import { SeatCamera } from './seat-camera';

const stick = z.number().min(-1).max(1);
const degrees = z.number().min(-1e9).max(1e9);
const steeringSchema = z.object({
  seat: z
    .int()
    .min(0)
    .max(LIMITS.seats - 1)
    .default(0),
  right: stick,
  forward: stick,
  jump: z.boolean(),
  run: z.boolean(),
  turned: z.object({ heading: degrees, pitch: degrees }),
  distance: z.number().min(DISTANCES.least).max(DISTANCES.most),
});

/** What the follow camera has taken from a view, and gives back. */
interface Borrowed {
  readonly opening: number;
  readonly state: Pick<ViewState, 'pose' | 'grid'>;
}

/** One view's part in play: its steering comes in, and poses and its camera go out. A slow view skips ticks. */
export class PoseFeed {
  /** Of the last poses that were sent. */
  tick: number | undefined;

  /** By seat. */
  private readonly cameras = Array.from({ length: LIMITS.seats }, () => new SeatCamera());
  private borrowed: Borrowed | undefined;
  private causes: readonly unknown[] = [];
  private queued: Promise<void> | undefined;
  private running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly view: Remote<ViewApi>,
  ) {}

  steer(steering: Steering): void {
    const { data, error } = steeringSchema.safeParse(steering);
    if (error) throw new Refusal(`this is no steering: ${z.prettifyError(error)}`);
    const { run, paused } = this.host.play;
    const [seat, camera] = [run?.seats[data.seat], this.cameras[data.seat]];
    seat?.hold(this, data);
    if (!run?.isReplaying) seat?.turn(turnBetween(camera.turned, data.turned));
    camera.turned = data.turned;
    camera.distance = data.distance;
    if (paused) this.nudge();
  }

  /** Where the view's camera is, or will be again after play. */
  async ownCamera(): Promise<Pose> {
    return (this.borrowed?.state ?? (await this.view.state())).pose;
  }

  /** The view holds nothing any longer. */
  restart(): void {
    this.causes = [];
  }

  /** Resolves when the view has the latest tick. */
  send(): Promise<void> {
    if (this.queued) return this.queued;
    const round = (this.queued = this.running.then(() => {
      this.queued = undefined;
      return this.sendNow();
    }));
    this.running = round.catch(() => undefined);
    return round;
  }

  /** A send fails when the view has gone. */
  nudge(): void {
    this.send().catch(() => undefined);
  }

  private async sendNow(): Promise<void> {
    const { play, opening } = this.host;
    if (play.follows && this.borrowed?.opening !== opening) {
      const { pose, grid } = await this.view.state();
      this.borrowed = { opening, state: { pose, grid } };
      await this.view.change({ grid: false });
    }
    const { run, follows } = play;
    // The end of the bakes brings another round.
    if (run && play.lockstep && this.host.bakery.progress) return;
    const causes = run
      ? [
          run,
          run.version,
          play.isExact,
          ...this.cameras.flatMap(({ turned, distance }, seat) => [
            turned,
            distance,
            play.cameraOf(seat),
            run.seats[seat].look,
          ]),
        ]
      : [];
    const isSame = run
      ? causes.every((each, i) => each === this.causes[i])
      : this.tick === undefined;
    if (!isSame) {
      this.causes = causes;
      this.tick = run?.tick;
      await this.view.setPoses(run ? this.posesOf(run) : null);
    }
    const { borrowed } = this;
    if (follows || !borrowed) return;
    this.borrowed = undefined;
    for (const camera of this.cameras) camera.rest();
    const { pose, grid } = borrowed.state;
    await this.view.change(borrowed.opening === this.host.opening ? { pose, grid } : { grid });
  }

  private posesOf(run: Run): Poses {
    const { play } = this.host;
    const snapshot = run.simulation.snapshot();
    const { tick, time, characters } = snapshot;
    const { driven, figures } = run.figures.castOf(snapshot, run.reached);
    const named = characters.map(({ name }, i) => [name, figures[i].id] as const);
    const poses = {
      tick,
      time,
      glide: play.glide,
      driven: driven.get(HOME)!,
      far: Object.fromEntries([...driven].filter(([key]) => key !== HOME)),
      // Of two with one name, the open world's counts.
      figures: Object.fromEntries(named.toReversed()),
    };
    if (!play.follows || !this.borrowed) return poses;

    const isSteered = !run.isReplaying && !play.lockstep;
    const views = this.cameras.map((camera, seat): SeatView => {
      const i = characters.findIndex((each) => each.seat === seat);
      if (i >= 0)
        return camera.viewOf(run, characters[i], figures[i], play.cameraOf(seat), isSteered);
      camera.rest();
      return {};
    });
    const last = views.findLastIndex(({ camera }) => camera);
    return { ...poses, ...views[0], otherSeats: views.slice(1, Math.max(last, 0) + 1) };
  }
}
