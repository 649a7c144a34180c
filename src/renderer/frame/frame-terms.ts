/** What a frame is asked for, and what of a view's state it goes by. */
import type { ViewState } from '../../shared/protocol/messages';
import type { Scale } from './constants';
import type { Haste } from './haste';
import type { Output, PickRequest } from './passes';
import type { Subject } from './progress';

/** Beside the pose, the parts of a view's state that change its samples, how they are developed, and only its passes. */
export const OF_PICTURE = [
  'width',
  'height',
  'debugView',
  'switches',
  'camera',
  'seat',
  'exposure',
  'quality',
  'renderScale',
  'paths',
  'cull',
  'detail',
  'hiddenGroups',
  'isolated',
  'section',
  'shownTexture',
] as const;
export const OF_DEVELOPING = ['grid'] as const;
export const OF_PASSES = [
  ...OF_PICTURE,
  ...OF_DEVELOPING,
  'selected',
  'hovered',
  'timing',
  'slice',
  'overlay',
  'focus',
] as const;

export interface FrameRequest {
  /** In the picture's format, and of the state's size. Without it nothing is presented. */
  readonly target?: GPUTexture;
  /** With `held` the picture is drawn as if it had moved. With `renewed` it owes nothing to earlier frames. */
  readonly restart?: 'held' | 'renewed';
  /** Adds no sample to a picture that has one. */
  readonly reuses?: boolean;
  /** Of a picture for measuring, whose samples all go through the pixels' centres. */
  readonly isCentred?: boolean;
  /** Of a still, which must be the same in every run. */
  readonly isStill?: boolean;
  /** For a frame that shows a change. A draft's target is still of the state's size. */
  readonly haste?: Haste;
  readonly pick?: PickRequest;
  /** Since the frame before. Default: a sixtieth, so that a burst is the same on any machine. */
  readonly seconds?: number;
  /** In seconds, on the clock that beats go by. Without it, nothing waits for its beat. */
  readonly ratedAt?: number;
}

export interface FrameOptions {
  /** The last frame lacked something, and another would be better. */
  readonly onOutdated?: () => void;
  /** Another frame may have something to trace. */
  readonly onNews?: () => void;
  /** Default: what suits the device. */
  readonly scale?: Scale;
  /** Whether it draws one still, and so keeps nothing to follow motion by. */
  readonly isPassing?: boolean;
  /** Default: `picture`. */
  readonly output?: Output;
}

export function subjectOf(state: ViewState, isCentred = false): Subject {
  return { pose: state.pose, settings: [isCentred, ...OF_PICTURE.map((key) => state[key])] };
}
