import { turnedBy } from '../../shared/play/follow-camera';
import type { Look, Steering } from '../../shared/protocol/play';
import { type Input, inputOf } from '../../shared/sim/input';

export type Held = Partial<Pick<Steering, 'right' | 'forward' | 'jump' | 'run'>>;

/** Joins what the pages and the console hold into one player's input for each tick. */
export class Seat {
  private readonly hands = new Map<object, Held>();
  private scripted: { held: Held; ticks: number } | undefined;
  /** A press that is over before the next tick still counts. */
  private hasJumped = false;

  /** @param look Its heading is the seat's own count, as an `Input`'s is. */
  constructor(public look: Look) {}

  /** Without `held`, that hand has gone. */
  hold(hand: object, held?: Held): void {
    this.hasJumped ||= held?.jump === true && !this.hands.get(hand)?.jump;
    if (held) this.hands.set(hand, held);
    else this.hands.delete(hand);
  }

  script(held: Held, ticks = Infinity): void {
    this.scripted = { held, ticks };
  }

  /** For a new player, who owes nothing to the last one's script or presses. */
  clear(look: Look): void {
    this.look = look;
    this.scripted = undefined;
    this.hasJumped = false;
  }

  turn(turn: Look): void {
    this.look = turnedBy(this.look, turn);
  }

  take(): Input {
    const all = [...this.hands.values()];
    if (this.scripted && this.scripted.ticks-- > 0) all.push(this.scripted.held);
    const jump = this.hasJumped || all.some((held) => held.jump);
    this.hasJumped = false;
    return inputOf({
      ...this.look,
      right: all.reduce((sum, { right = 0 }) => sum + right, 0),
      forward: all.reduce((sum, { forward = 0 }) => sum + forward, 0),
      jump,
      run: all.some((held) => held.run),
    });
  }
}
