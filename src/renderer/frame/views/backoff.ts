/** The size of a view within a view. A new size costs it its graph and its history, so one that swings is followed ever more slowly. */
import type { Size } from '../../../shared/protocol/messages';

/** In pixels. */
const STEP = 16;

/** A new size has this much room to grow, and is given up when it has this many times the pixels that are wanted. */
const HEADROOM = 1.25;
const WASTE = 2.6;

/** In frames: the longest wait, and the calm after which there is none again. */
const LONGEST = 32;
const CALM = 2 * LONGEST;

function fitted(wanted: Size, most: Size, room: number): Size {
  const side = (key: keyof Size): number =>
    Math.min(STEP * Math.ceil((room * Math.max(wanted[key], 1)) / STEP), most[key]);
  return { width: side('width'), height: side('height') };
}

export class Backoff {
  resizes = 0;
  /** Whether it has another size than it would like. */
  isWaiting = false;

  private size: Size | undefined;
  private wait = 0;
  /** Of the last resize: the frames since, and whether it grew. */
  private since = 0;
  private grew: boolean | undefined;

  /** For a still, which owes nothing to earlier frames. */
  exactly(wanted: Size, most: Size): Size {
    [this.isWaiting, this.wait, this.grew] = [false, 0, undefined];
    return (this.size = fitted(wanted, most, 1));
  }

  /** Once for each frame. */
  follow(wanted: Size, most: Size): Size {
    const { size } = this;
    if (!size) return (this.size = fitted(wanted, most, HEADROOM));
    if (++this.since > CALM) [this.wait, this.grew] = [0, undefined];
    const least = fitted(wanted, most, 1);
    const grows = least.width > size.width || least.height > size.height;
    const shrinks =
      size.width * size.height > WASTE * least.width * least.height &&
      Math.max(size.width, size.height) > 4 * STEP;
    const swings = this.grew === !grows;
    this.isWaiting = (grows || shrinks) && swings && this.since < this.wait;
    if (this.isWaiting || !(grows || shrinks)) return size;
    const next = fitted(wanted, most, HEADROOM);
    if (next.width === size.width && next.height === size.height) return size;
    if (swings) this.wait = Math.min(Math.max(2 * this.wait, 2), LONGEST);
    [this.since, this.grew] = [0, grows];
    this.resizes++;
    return (this.size = next);
  }
}
