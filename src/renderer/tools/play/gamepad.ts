/** Reads a gamepad of the standard mapping. */
import { NO_TURN } from '../../../shared/play/follow-camera';
import type { Look } from '../../../shared/protocol/play';

export interface Pad {
  /** From -1 to 1, as are the parts of `turn`. */
  readonly right: number;
  readonly forward: number;
  readonly turn: Look;
  readonly jump: boolean;
  readonly run: boolean;
  readonly switchCamera: boolean;
  readonly pause: boolean;
  readonly leave: boolean;
}

export interface Device {
  /** It stays the same while the device is plugged in. */
  readonly index: number;
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly pressed: boolean }[];
}

const BUTTONS = { south: 0, north: 3, rightTrigger: 7, back: 8, start: 9, leftStick: 10 };

/** A stick at rest strays this far. */
const DEAD_ZONE = 0.18;

/** Right and up. The dead zone is round, so a direction is kept, and the rest of the travel is stretched over it. */
function stick(x = 0, y = 0, power = 1): [number, number] {
  const push = Math.hypot(x, y);
  if (!(push > DEAD_ZONE)) return [0, 0];
  const gain = ((Math.min(push, 1) - DEAD_ZONE) / (1 - DEAD_ZONE)) ** power / push;
  return [x * gain, -y * gain];
}

export const NO_PAD: Pad = {
  right: 0,
  forward: 0,
  turn: NO_TURN,
  jump: false,
  run: false,
  switchCamera: false,
  pause: false,
  leave: false,
};

export function padOf({ axes, buttons }: Device): Pad {
  const holds = (name: keyof typeof BUTTONS): boolean => buttons[BUTTONS[name]]?.pressed ?? false;
  const [right, forward] = stick(axes[0], axes[1]);
  // Squared, for fine aim near the middle.
  const [across, pitch] = stick(axes[2], axes[3], 2);
  return {
    right,
    forward,
    turn: { heading: -across, pitch },
    jump: holds('south'),
    run: holds('rightTrigger') || holds('leftStick'),
    switchCamera: holds('north'),
    pause: holds('start'),
    leave: holds('back'),
  };
}

export function isTouched({ turn, ...rest }: Pad): boolean {
  return [turn.heading, turn.pitch, ...Object.values(rest)].some(Boolean);
}
