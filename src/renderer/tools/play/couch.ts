/** Which gamepad steers which seat. Seats count from 0. */
import { LIMITS } from '../../../shared/limits';
import { type Device, isTouched, NO_PAD, type Pad, padOf } from './gamepad';

export interface Wish {
  readonly deed: 'join' | 'leave' | 'switchCamera' | 'pause';
  readonly seat: number;
}

/** The keys and the mouse have the first seat, so a pad takes another if one is waiting. */
const SEATS = Array.from({ length: LIMITS.seats }, (_, i) => (i + 1) % LIMITS.seats);

export class Couch {
  /** By the device's index. */
  private readonly seats = new Map<number, number>();
  private pads = new Map<number, Pad>();
  private taken: readonly boolean[] = [];

  padOf(seat: number): Pad {
    const [index] = [...this.seats].find(([, own]) => own === seat) ?? [];
    return (index === undefined ? undefined : this.pads.get(index)) ?? NO_PAD;
  }

  /** While the page lacks the focus, each pad keeps its seat and holds nothing. */
  letGo(): void {
    this.pads = new Map();
  }

  /** For a new run. */
  clear(): void {
    this.seats.clear();
  }

  /**
   * Gives what the buttons that have just gone down ask for.
   * @param taken By seat: whether it has a player.
   */
  read(devices: readonly Device[], taken: readonly boolean[]): Wish[] {
    const before = this.pads;
    this.pads = new Map(devices.map((device) => [device.index, padOf(device)]));
    for (const [index, seat] of this.seats)
      if (!this.pads.has(index) || (this.taken[seat] && !taken[seat])) this.seats.delete(index);
    this.taken = taken;
    return [...this.pads].flatMap(([index, pad]): Wish[] => {
      const isPressed = (button: keyof Pad): boolean =>
        pad[button] === true && !before.get(index)?.[button];
      const asksIn = isPressed('jump') || isPressed('pause');
      const seat = this.seats.get(index) ?? this.seatFor(pad, asksIn);
      if (seat === undefined) return [];
      this.seats.set(index, seat);
      if (!taken[seat]) return asksIn ? [{ deed: 'join', seat }] : [];
      const deeds = (['switchCamera', 'pause', 'leave'] as const).filter(isPressed);
      return deeds.flatMap((deed) => (deed === 'leave' && seat === 0 ? [] : { deed, seat }));
    });
  }

  private seatFor(pad: Pad, asksIn: boolean): number | undefined {
    if (!isTouched({ ...pad, leave: false })) return undefined;
    const held = new Set(this.seats.values());
    const free = SEATS.filter((seat) => !held.has(seat));
    return free.find((seat) => this.taken[seat]) ?? (asksIn ? free.at(0) : undefined);
  }
}
