/** One seat's follow camera in one view. */
import { add } from '../../shared/geometry/vector';
import { DISTANCES, NO_TURN } from '../../shared/play/follow-camera';
import type { PlayCamera } from '../../shared/protocol/play';
import type { Driven, SeatView } from '../../shared/protocol/poses';
import { pointWithin } from '../../shared/sim/colliders';
import type { CharacterPose } from '../../shared/sim/snapshot';
import { Boom } from './boom';
import type { Run } from './run';
import { sweepAmong } from './sweep';

/** In metres: a camera or a player this far from the last portal's plane has done with it. */
const CLEAR = 1;

interface Take {
  readonly run: Run;
  readonly camera: PlayCamera;
  readonly epoch: number;
  readonly boom: Boom;
  /** The crossings that have no way back any longer. Otherwise a one-way exit would stay open to the camera. */
  closed: number;
}

export class SeatCamera {
  /** As the view's page last steered. */
  turned = NO_TURN;
  distance = DISTANCES.usual;

  private take: Take | undefined;
  private cuts = 0;

  /** The next view is a cut. */
  rest(): void {
    this.take = undefined;
  }

  /** @param isSteered Whether it looks where the seat does by now, and not where the tick did. */
  viewOf(
    run: Run,
    player: CharacterPose,
    figure: Driven,
    camera: PlayCamera,
    isSteered: boolean,
  ): SeatView {
    const { simulation } = run;
    const { world, epoch, crossing } = player;
    const seat = player.seat!;
    if (this.take?.run !== run || this.take.camera !== camera || this.take.epoch !== epoch) {
      this.take = { run, camera, epoch, boom: new Boom(), closed: 0 };
      this.cuts++;
    }
    const { take } = this;
    const { heading, pitch } = run.seats[seat].look;
    const look = isSteered
      ? { heading: heading + player.bearing, pitch }
      : { heading: player.heading, pitch: player.pitch };
    const centre = add(player.position, [
      0,
      Math.max(player.traits.height / 2, player.traits.radius),
      0,
    ]);
    const back = crossing && crossing.count > take.closed ? simulation.wayBackOf(seat) : undefined;
    const doorways = [...(back ? [back] : []), ...simulation.doorwaysOf(world)];
    const sweep = sweepAmong(simulation, { world, centre }, doorways);
    const distance = camera === 'first' ? 0 : this.distance;
    const { pose, room, opacity } = take.boom.shoot(player, look, distance, simulation.time, sweep);
    if (back) {
      const [own, lens] = [centre, pose.position].map((point) => pointWithin(back.frame, point)[2]);
      if (own < -CLEAR || Math.min(own, lens) > CLEAR) take.closed = crossing!.count;
    }
    return {
      camera: {
        pose,
        epoch: this.cuts,
        following: isSteered ? { look, room, turned: this.turned } : undefined,
        world,
        centre,
        crossing: back || !crossing ? crossing : { ...crossing, portal: undefined },
      },
      fade: opacity < 1 ? { id: figure.id, opacity, twin: figure.twin } : undefined,
    };
  }
}
