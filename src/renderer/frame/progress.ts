/**
 * How far a view's picture has come, and so what its next frame does. It needs no GPU.
 *
 *   begins ─► gathers … ─► rests        a picture with no past
 *   moves … ─► gathers … ─► rests       while the camera or some placements glide, and after
 */
import { areSame } from '../../shared/causes';
import type { Pose } from '../../shared/geometry/pose';
import { type Jitter, NO_JITTER } from './camera';
import type { Content } from './content';
import { NO_MOVES } from './scene/moves';
import { movingJitter, stillJitter } from './temporal/jitter';
import { isJump, isSmooth, type Motion } from './temporal/motion';

export interface Step {
  /** `repeats` draws a finished window's last sample again, which changes nothing. */
  readonly kind: 'begins' | 'moves' | 'gathers' | 'repeats' | 'rests';
  /** Its place among the `window` samples of a still picture. Zero while that moves. */
  readonly sample: number;
  readonly window: number;
  /** The same, but it counts on while the picture moves. */
  readonly turn: number;
  readonly jitter: Jitter;
  /** Since the frame before, in a frame that moves. */
  readonly motion?: Motion;
}

/** All that a picture follows from, beside the content. */
export interface Subject {
  readonly pose: Pose;
  readonly settings: readonly unknown[];
}

export interface Wish {
  /** The samples of a still picture. With one, nothing is jittered. */
  readonly window: number;
  /** Which changes make a frame that moves. */
  readonly follows: 'none' | 'smooth' | 'all';
  /** With `held` it is drawn anew as if it had moved, and with `renewed` it has no past. */
  readonly restart?: 'held' | 'renewed';
  /** What a finished picture gets. */
  readonly otherwise: 'repeats' | 'rests';
  /** Whether any picture that has a frame gets nothing more. */
  readonly reuses?: boolean;
  /** Whether every sample goes through the pixels' centres. */
  readonly isCentred?: boolean;
  /** Whether the frame is too rough to count as a sample. */
  readonly isDraft?: boolean;
}

function sampled(kind: Step['kind'], sample: number, { window, isCentred }: Wish): Step {
  const jitter = isCentred ? NO_JITTER : stillJitter(sample, window);
  return { kind, sample, window, turn: sample, jitter };
}

export class Progress {
  /** Counts the pictures begun. */
  picture = 0;
  isForgotten = true;

  private drawn: (Subject & Readonly<Record<'version' | 'turn' | 'opening', number>>) | undefined;
  private last: Step | undefined;
  /** Gathered so far. */
  private samples = 0;
  /** Whether there is anything for the next sample to build on. */
  private hasPast = false;
  private isCut = false;
  private isTouched = false;

  constructor(private readonly content: Pick<Content, 'version' | 'moves' | 'look' | 'posing'>) {}

  /** Nothing that was drawn holds any longer. */
  forget(): void {
    this.isForgotten = true;
  }

  /** The next change has no motion, and owes nothing to the frame before. */
  cut(): void {
    this.isCut = true;
  }

  /** Something that it shows has changed where it is, as a screen's picture does. */
  touch(): void {
    this.isTouched = true;
  }

  /** Whether the world or the camera has changed since the last frame, if there was one. */
  isBehind(pose: Pose): boolean {
    const { drawn, content } = this;
    return (
      drawn?.opening === content.look.scene.opening &&
      (this.isTouched ||
        drawn.version !== content.version ||
        drawn.turn !== content.posing.turn ||
        drawn.pose !== pose)
    );
  }

  /** Whether the last frame was of this picture. */
  shows(subject: Subject): boolean {
    return this.resembles(subject) && !this.isBehind(subject.pose);
  }

  /** Whether the last frame was of the same world, with the same settings. */
  private resembles({ settings }: Subject): boolean {
    const { drawn } = this;
    return (
      !this.isForgotten &&
      drawn?.opening === this.content.look.scene.opening &&
      areSame(settings, drawn.settings)
    );
  }

  samplesLeft(subject: Subject, window: number): number {
    return window - (this.shows(subject) ? this.samples : 0);
  }

  advance(subject: Subject, wish: Wish): Step {
    const isSame = this.shows(subject);
    if (isSame && this.hasPast && wish.reuses) return { ...this.last!, kind: 'rests' };
    const step = isSame && !wish.restart ? this.still(wish) : this.changed(subject, wish);
    if (!isSame) this.picture++;
    const { version, look, posing } = this.content;
    this.drawn = { ...subject, version, turn: posing.turn, opening: look.scene.opening };
    this.isForgotten = this.isCut = this.isTouched = false;
    this.samples = step.kind === 'moves' || wish.isDraft ? 0 : step.sample + 1;
    this.hasPast = !wish.isDraft;
    return (this.last = step);
  }

  /** What the next frame has of motion, or else what the last one had. A placement that jumps has none. */
  private motionTo(pose: Pose): Motion | undefined {
    if (this.isCut) return undefined;
    if (!this.isBehind(pose))
      return this.drawn?.opening === this.content.look.scene.opening
        ? this.last?.motion
        : undefined;
    const moves = this.content.moves.since(this.drawn!.version)?.filter((move) => !isJump(move));
    const hasPosed = this.drawn!.turn !== this.content.posing.turn;
    return { from: this.drawn!.pose, moves: moves?.length ? moves : NO_MOVES, hasPosed };
  }

  private glidesTo(subject: Subject): boolean {
    const moves =
      !this.isCut && this.resembles(subject) && this.content.moves.since(this.drawn!.version);
    return !!moves && isSmooth({ from: this.drawn!.pose, moves }, subject.pose);
  }

  private changed(subject: Subject, wish: Wish): Step {
    const { window, follows, restart } = wish;
    const glides = follows === 'smooth' && restart !== 'renewed' && this.glidesTo(subject);
    if (!glides && follows !== 'all') return sampled('begins', 0, wish);
    const turn = (this.last?.turn ?? 0) + 1;
    const motion = glides && this.shows(subject) ? undefined : this.motionTo(subject.pose);
    const jitter = window > 1 ? movingJitter(turn) : NO_JITTER;
    return { kind: 'moves', sample: 0, window, turn, jitter, motion };
  }

  private still(wish: Wish): Step {
    if (!this.hasPast) return sampled('begins', 0, wish);
    if (this.samples < wish.window) return sampled('gathers', this.samples, wish);
    return sampled(wish.otherwise, wish.window - 1, wish);
  }
}
