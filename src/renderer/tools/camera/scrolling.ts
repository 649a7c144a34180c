import type { Pointer } from '../bench';
import type { Settings } from '../settings';

export interface Scroll extends Pointer {
  /** In pixels. */
  readonly right: number;
  readonly down: number;
  /** In milliseconds, on any clock. */
  readonly time: number;
}

export type ScrollMeaning = 'zoom' | 'pinch' | 'orbit' | 'pan';

/** In pixels. A trackpad's swipe starts with smaller steps than this, and a wheel's notch is larger. */
const NOTCH = 40;

/** In milliseconds: a longer pause ends a run of scrolling. */
const PAUSE = 250;

/** Tells a wheel from a trackpad, which a page is not told. Only a trackpad scrolls both ways at once. */
export class ScrollReader {
  private isTrackpad = false;
  private lastTime = -Infinity;

  /** Call it before `read`. */
  startsRun({ time }: Scroll): boolean {
    return time - this.lastTime > PAUSE;
  }

  read(scroll: Scroll, setting: Settings['scrolling']): ScrollMeaning {
    const { right, down, ctrl, shift, time } = scroll;
    const isNotch = Math.hypot(right, down) >= NOTCH;
    if (right !== 0 && down !== 0) this.isTrackpad = true;
    else if (isNotch && this.startsRun(scroll)) this.isTrackpad = false;
    this.lastTime = time;
    // A pinch arrives as a scroll with Ctrl held.
    if (ctrl) return isNotch ? 'zoom' : 'pinch';
    if (shift) return 'pan';
    return setting === 'auto' ? (this.isTrackpad ? 'orbit' : 'zoom') : setting;
  }
}
