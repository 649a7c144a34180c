/** What a player does in one tick. All numbers are whole, so a recording holds them exactly. */
import { clamp } from '../geometry/vector';

/** A stick pushed all the way. */
export const FULL_STICK = 127;
export const FULL_TURN = 65536;

export interface Input {
  /** From `-FULL_STICK` to `FULL_STICK`. A diagonal is no faster. */
  readonly right: number;
  readonly forward: number;
  /**
   * From 0 to below `FULL_TURN`, about +Y, so to the left. It is the seat's own count, which nothing
   * resets: the character looks along this plus its `bearing`, which spawns and teleports change.
   */
  readonly heading: number;
  /** Upward, within a quarter of `FULL_TURN`. Only cameras read it. */
  readonly pitch: number;
  /** Whether it is held. A press jumps, and an early release jumps lower. */
  readonly jump: boolean;
  readonly run: boolean;
}

/** By seat. A seat that is left out stands still, and keeps its heading. */
export type Inputs = readonly (Input | undefined)[];

const NO_INPUT: Input = {
  right: 0,
  forward: 0,
  heading: 0,
  pitch: 0,
  jump: false,
  run: false,
};

/** As `Input`, with sticks from -1 to 1 and angles in degrees. */
export type Controls = Partial<Input>;

function whole(value: number): number {
  return Number.isFinite(value) ? Math.round(value) + 0 : 0;
}

export function inputOf(controls: Controls): Input {
  const { right, forward, heading, pitch, jump, run } = { ...NO_INPUT, ...controls };
  return {
    right: whole(clamp(right, -1, 1) * FULL_STICK),
    forward: whole(clamp(forward, -1, 1) * FULL_STICK),
    heading: whole(((heading % 360) / 360) * FULL_TURN) & (FULL_TURN - 1),
    pitch: whole((clamp(pitch, -90, 90) / 360) * FULL_TURN),
    jump,
    run,
  };
}

export function degreesOf(angle: number): number {
  return (angle * 360) / FULL_TURN;
}
