/** Makes one `Steering` of the keys, the mouse and a gamepad. */
import { clamp } from '../../../shared/geometry/vector';
import {
  DISTANCES,
  NO_TURN,
  STEEPEST_LOOK,
  turnBetween,
  turnedBy,
} from '../../../shared/play/follow-camera';
import type { Following, Steering } from '../../../shared/protocol/play';
import { NO_PAD, type Pad } from './gamepad';

/** By their places on the keyboard. */
const KEYS = {
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  left: ['KeyA'],
  right: ['KeyD'],
  turnLeft: ['ArrowLeft'],
  turnRight: ['ArrowRight'],
  lookUp: ['PageUp'],
  lookDown: ['PageDown'],
  jump: ['Space'],
  run: ['ShiftLeft', 'ShiftRight'],
};
const CODES = new Set(Object.values(KEYS).flat());

const DEGREES_PER_PIXEL = 0.15;
/** In a second, with a key or a stick pushed all the way. */
const TURNING = { heading: 170, pitch: 110 };
const PIXELS_PER_DOUBLING = 600;

export class Pilot {
  turned = NO_TURN;
  pad: Pad = NO_PAD;
  /** Of the latest tick, while the camera answers to this page. */
  following: Following | undefined;

  private readonly held = new Set<string>();
  private distance = DISTANCES.usual;

  get steering(): Steering {
    const { pad, turned, distance } = this;
    return {
      right: clamp(this.axis('right', 'left') + pad.right, -1, 1),
      forward: clamp(this.axis('forward', 'back') + pad.forward, -1, 1),
      jump: this.holds('jump') || pad.jump,
      run: this.holds('run') || pad.run,
      turned,
      distance,
    };
  }

  /** Gives whether the key steers. */
  key(code: string, isDown: boolean): boolean {
    if (!isDown) return this.held.delete(code);
    if (CODES.has(code)) this.held.add(code);
    return CODES.has(code);
  }

  /** For when the keys go elsewhere, and their release may never be heard of. */
  letGo(): void {
    this.held.clear();
  }

  /** In pixels of the mouse. */
  look(right: number, down: number): void {
    this.turn(-right * DEGREES_PER_PIXEL, -down * DEGREES_PER_PIXEL);
  }

  /** Nearer, for negative pixels of scrolling. */
  zoom(pixels: number): void {
    const distance = this.distance * 2 ** (pixels / PIXELS_PER_DOUBLING);
    this.distance = clamp(distance, DISTANCES.least, DISTANCES.most);
  }

  /** Turns as the keys and the stick that are held ask. */
  pass(seconds: number): void {
    this.turn(
      (this.axis('turnLeft', 'turnRight') + this.pad.turn.heading) * TURNING.heading * seconds,
      (this.axis('lookUp', 'lookDown') + this.pad.turn.pitch) * TURNING.pitch * seconds,
    );
  }

  /** What would look past the steepest is dropped, so that the way back starts at once. */
  private turn(left: number, up: number): void {
    const { following, turned } = this;
    const pitch =
      following && turnedBy(following.look, turnBetween(following.turned, turned)).pitch;
    const rise =
      pitch === undefined ? up : clamp(up, -STEEPEST_LOOK - pitch, STEEPEST_LOOK - pitch);
    if (left !== 0 || rise !== 0)
      this.turned = { heading: turned.heading + left, pitch: turned.pitch + rise };
  }

  private holds(name: keyof typeof KEYS): boolean {
    return KEYS[name].some((code) => this.held.has(code));
  }

  private axis(more: keyof typeof KEYS, less: keyof typeof KEYS): number {
    return Number(this.holds(more)) - Number(this.holds(less));
  }
}
