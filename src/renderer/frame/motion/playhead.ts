/** Decides which moment of the world's motion a view shows. It needs no GPU. */
import { Motion } from '../../../shared/motion/motion';
import { type MotionPlan, NO_MOTION } from '../../../shared/motion/plan';
import type { Poses, Preview } from '../../../shared/protocol/poses';
import type { PosedById } from './changes';
import { posesBetween } from './glide';

/** A glide lasts this many times the wait for the next poses, so that a late tick does not stop the picture. */
const SLACK = 1.25;

/** In play it has the poses too. */
export interface Shown extends Partial<Poses> {
  readonly posed: PosedById;
}

export class Playhead {
  private motion = new Motion(NO_MOTION);
  private latest: Poses | null = null;
  /** While it glides to the latest: from where, and since when, in seconds. */
  private glide: { readonly from: Poses; readonly start: number } | undefined;
  /** What was last taken followed from this, unless anything else has changed since. */
  private taken: { readonly preview: Preview | null } | undefined;

  get isGliding(): boolean {
    return this.glide !== undefined;
  }

  isBehind(preview: Preview | null): boolean {
    return !this.taken || this.isGliding || (!this.latest && this.taken.preview !== preview);
  }

  /** The view no longer holds what was taken. */
  forget(): void {
    this.taken = undefined;
  }

  setPlan(plan: MotionPlan): void {
    this.motion = new Motion(plan);
    this.forget();
  }

  /** @param now In seconds. */
  setPoses(poses: Poses | null, now: number): void {
    const glides = poses && this.latest && poses.glide > 0 && poses.tick >= this.latest.tick;
    this.glide = glides ? { from: this.posesAt(now)!, start: now } : undefined;
    this.latest = poses;
    this.forget();
  }

  /** @param now In seconds. At infinity it gives exactly the latest tick. */
  take(preview: Preview | null, now: number): Shown {
    const poses = this.posesAt(now);
    if (poses === this.latest) this.glide = undefined;
    this.taken = { preview };
    if (poses) return { ...poses, posed: this.motion.at(poses.time, poses) };
    return { posed: preview ? this.motion.at(preview.time, preview) : new Map() };
  }

  private posesAt(now: number): Poses | null {
    const { glide, latest } = this;
    const share = glide ? (now - glide.start) / (SLACK * latest!.glide) : 1;
    return share < 1 ? posesBetween(glide!.from, latest!, share) : latest;
  }
}
