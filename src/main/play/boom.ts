/** How far back one view's follow camera can stand. It reads the solid, and changes nothing. */
import type { Pose } from '../../shared/geometry/pose';
import { add, smoothStep, type Vector } from '../../shared/geometry/vector';
import { boomOf, FEELER, followPose, turnedBy } from '../../shared/play/follow-camera';
import type { Following, Look } from '../../shared/protocol/play';
import type { CharacterPose } from '../../shared/sim/snapshot';

/** In metres: how far a ball gets along a unit vector, up to `length`. */
export type Sweep = (from: Vector, radius: number, way: Vector, length: number) => number;

/** Of the character's height, as are the boom's lengths between which its figure fades. */
const EYES = 0.9;
const FADE = { gone: 0.25, whole: 0.6 };

/** Of the character's radius: the camera's own. It is less, so the ball fits wherever the head does. */
const BALL = 0.6;

/** The boom shortens at once, and grows back by all but 1/e in this many seconds. */
const RECOVERY = 0.25;

const FOV = { first: 70, third: 60 };

export interface Shot {
  readonly pose: Pose;
  readonly room: Following['room'];
  /** Of the character's figure. */
  readonly opacity: number;
}

export class Boom {
  private last: { time: number; room: number; length: number } | undefined;

  /**
   * @param distance What is wanted, in the character's heights. 0 is first person.
   * @param time The world's, in seconds.
   */
  shoot(character: CharacterPose, look: Look, distance: number, time: number, sweep: Sweep): Shot {
    const { shown, traits } = character;
    const eyes = add(shown, [0, EYES * traits.height, 0]);
    const wanted = distance * traits.height;
    const roomAt = (heading: number, pitch: number): number =>
      wanted &&
      sweep(eyes, BALL * traits.radius, boomOf(turnedBy(look, { heading, pitch })), wanted);
    const room = {
      ahead: roomAt(0, 0),
      left: roomAt(FEELER, 0),
      right: roomAt(-FEELER, 0),
      up: roomAt(0, FEELER),
      down: roomAt(0, -FEELER),
    };
    const length = this.eased(room.ahead, time);
    this.last = { time, room: room.ahead, length };
    return {
      pose: followPose(eyes, look, length, wanted > 0 ? FOV.third : FOV.first),
      room,
      opacity: smoothStep(FADE.gone, FADE.whole, length / traits.height),
    };
  }

  /** In a pause no time passes, so the boom stays as far short of its room as it was. */
  private eased(room: number, time: number): number {
    const { last } = this;
    if (!last || room <= last.length) return room;
    if (time === last.time) return last.length + Math.max(room - last.room, 0);
    return room - (room - last.length) * Math.exp((last.time - time) / RECOVERY);
  }
}
