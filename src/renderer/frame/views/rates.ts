/** How often small and far work is brought up to date. It needs no GPU. */
import type { Tier } from '../../../shared/protocol/views';

/** As shares of the view's height: the least that is drawn in every frame, and 30 times a second. */
const SIZES = { full: 1 / 4, half: 1 / 12 };

/** A body is small much sooner than a picture is: a step in its way is all that can be seen of a lower rate. */
const BODY_SCALE = 5;

/** In metres: a far cascade that starts beyond this takes the lowest rate. */
const FAR_OFF = 40;

const GOLDEN = 0.61803399;

export function tierOfSize(size: number): Tier {
  return size >= SIZES.full ? 'full' : size >= SIZES.half ? 30 : 15;
}

export function tierOfBody(size: number): Tier {
  return tierOfSize(BODY_SCALE * size);
}

export function tierOfCascade(start: number): Tier {
  return start < FAR_OFF ? 30 : 15;
}

/** Says when one item is due. Those with different numbers take turns, so that no frame has them all. */
export class Beat {
  private last: { tier: Tier; beat: number } | undefined;

  constructor(private readonly number = 0) {}

  /** @param now In seconds. */
  isDue(tier: Tier, now: number): boolean {
    return tier === 'full' || tier !== this.last?.tier || this.beatAt(tier, now) !== this.last.beat;
  }

  note(tier: Tier, now: number): void {
    this.last = { tier, beat: tier === 'full' ? 0 : this.beatAt(tier, now) };
  }

  private beatAt(rate: number, now: number): number {
    // With the offset, sums of sixtieths never fall on a beat, where rounding would decide.
    return Math.floor(now * rate + ((0.1 + this.number * GOLDEN) % 1));
  }
}
