import { z } from 'zod';

import type { Pose } from '../../shared/geometry/pose';
import { DISTANCES, NO_TURN, turnBetween } from '../../shared/play/follow-camera';
import type { ViewApi, ViewState } from '../../shared/protocol/messages';
import type { PlayCamera, Steering } from '../../shared/protocol/play';
import type { Remote } from '../../shared/protocol/port';
import type { Poses } from '../../shared/protocol/poses';
import { Refusal } from '../../shared/refusal';
import type { Host } from '../host';
import { Boom } from './boom';
import { figuresOf } from './figures';
import type { Run } from './run';

const stick = z.number().min(-1).max(1);
const degrees = z.number().min(-1e9).max(1e9);
const steeringSchema = z.object({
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

  private turned = NO_TURN;
  private distance = DISTANCES.usual;
  private borrowed: Borrowed | undefined;
  private shot: { run: Run; camera: PlayCamera; epoch: number; boom: Boom } | undefined;
  private cuts = 0;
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
    run?.seat.hold(this, data);
    if (!run?.isReplaying) run?.seat.turn(turnBetween(this.turned, data.turned));
    this.turned = data.turned;
    this.distance = data.distance;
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
    const { run, camera, follows } = play;
    // The end of the bakes brings another round.
    if (run && play.lockstep && this.host.bakery.progress) return;
    const causes = run
      ? [run, run.version, camera, play.isExact, this.turned, this.distance, run.seat.look]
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
    this.borrowed = this.shot = undefined;
    const { pose, grid } = borrowed.state;
    await this.view.change(borrowed.opening === this.host.opening ? { pose, grid } : { grid });
  }

  private posesOf(run: Run): Poses {
    const { play, staged, edited } = this.host;
    const { tick, time, bodies, characters } = run.simulation.snapshot();
    const figures = figuresOf(characters, staged.document, (id) => !!edited.placements.get(id));
    const poses = {
      tick,
      time,
      glide: play.glide,
      driven: [
        ...bodies.map(({ id, epoch, scale, rotation, position }) => ({
          id,
          epoch,
          scale,
          rotation,
          position,
        })),
        ...figures,
      ],
    };
    if (!play.follows || !this.borrowed) return poses;

    const [[player], { camera }] = [characters, play];
    if (this.shot?.run !== run || this.shot.camera !== camera || this.shot.epoch !== player.epoch) {
      this.shot = { run, camera, epoch: player.epoch, boom: new Boom() };
      this.cuts++;
    }
    const isSteered = !run.isReplaying && !play.lockstep;
    const { heading, pitch } = run.seat.look;
    const look = isSteered
      ? { heading: heading + player.bearing, pitch }
      : { heading: player.heading, pitch: player.pitch };
    const distance = camera === 'first' ? 0 : this.distance;
    const { pose, room, opacity } = this.shot.boom.shoot(player, look, distance, time, run.sweep);
    const following = isSteered ? { look, room, turned: this.turned } : undefined;
    return {
      ...poses,
      camera: { pose, epoch: this.cuts, following },
      fade: opacity < 1 ? { id: figures[0].id, opacity } : undefined,
    };
  }
}
