/** What a feature of the frame is. Each is a folder, and one entry in `features.ts`. */
import type { Quality } from '../../shared/protocol/features';
import type { DebugView, Size, ViewState } from '../../shared/protocol/messages';
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { RasterSpec } from '../gpu/programs';
import type { Camera, Projection } from './camera';
import type { Scale } from './constants';
import type { Content } from './content';
import type { Cull, Stage } from './cull/cull';
import type { Viewpoint } from './cull/viewpoint';
import type { FaceFeed } from './faces/feed';
import type { Kit, Named } from './kit';
import type { Step } from './progress';
import type { Targets } from './targets';

/** All that decides whether a feature runs, and how. */
export interface Situation {
  readonly state: ViewState;
  readonly content: Content;
  readonly quality: Quality;
  /** A quick, small picture of a change on a slow GPU. The state then has its size, not the window's. */
  readonly isDraft?: boolean;
}

/** How much a frame may trace: nothing, as in a still; a share of a frame's time; or all that it can, with no picture. */
export type Effort = 'none' | 'changing' | 'resting' | 'all';

/** A frame, as the passes that know no pixels see it. */
export interface Occasion extends Situation {
  readonly effort: Effort;
}

/** What may differ between two frames with the same passes. It reaches them through their uniforms. */
export interface Moment extends Occasion {
  readonly targets: Targets;
  /** Since the frame before. */
  readonly seconds: number;
  readonly camera: Camera;
  readonly viewpoint: Viewpoint;
  /** The size at which samples are rendered. The picture is shown at the state's. */
  readonly rendered: Size;
  /** How many jittered samples of the picture came before. While it moves, none have. */
  readonly sample: number;
  readonly step: Step;
  /** Whether later frames may build on this one. */
  readonly goesOn: boolean;
  /** Whether the scene is drawn. Otherwise the frame at most finishes the same picture again. */
  readonly addsSample: boolean;
  /** How the depth pyramid was last drawn. */
  readonly pyramid: (Projection & Size) | undefined;
  readonly target: GPUTexture | undefined;
  /** As the request has it. */
  readonly ratedAt: number | undefined;
}

export interface WorldStage extends Stage {
  readonly now: () => Occasion;
}

export interface Settling {
  readonly situation: Situation;
  /** Whether the result must owe nothing to earlier frames. */
  readonly isExact: boolean;
  /** Runs the features' `world` passes once, with all effort. */
  readonly drawWorld: () => Promise<void>;
}

export interface FeatureStage extends Stage {
  /** Of the frame that is being declared, and later of each one for which the graph is encoded. */
  readonly now: () => Moment;
}

export interface Means {
  readonly kit: Kit;
  readonly content: Content;
  readonly cull: Cull;
  readonly scale: Scale;
  readonly faces: FaceFeed;
  /** Something has arrived that changes the picture. */
  readonly onOutdated: () => void;
  /** There may be something to trace now. */
  readonly onNews: () => void;
}

/** A feature in one view, for as long as it runs. Its hooks give bindings to all that come after. */
export interface Running {
  /** Of GPU memory that it keeps from frame to frame. */
  readonly bytes?: number;
  /** Whether the same samples would be finished otherwise in another frame. */
  readonly isUnsettled?: boolean;
  /** Whether another frame would bring other light. The picture gathers no samples until then. */
  readonly isTracing?: boolean;
  /** As `prepare` and `sample`, for passes that know no pixels. They come before all of a sample's, or run alone. */
  prepareWorld?(occasion: Occasion): readonly unknown[];
  world?(stage: WorldStage): Named;
  /** Brings those to rest, and gives whether that changed anything. Calls must not overlap. */
  settle?(settling: Settling): Promise<boolean>;
  /**
   * Comes first in every frame. It gives all else that its passes follow from, beside the content's
   * version and the view's state without its pose. While those stay, the last graph is encoded again.
   */
  prepare?(moment: Moment): readonly unknown[];
  /** Bindings of what it keeps, which also frames without a new sample get. */
  kept?(graph: GPUCommandGraph): Named;
  /** Adds the passes of a new sample, at the rendered size. */
  sample?(stage: FeatureStage): Named;
  /**
   * Adds the passes that finish the picture, at the shown size. They follow all those of a sample,
   * whose surfaces they get from `shaders/surface/shown.wgsl`.
   */
  finish?(stage: FeatureStage): Named;
  /**
   * Gives what another view of the same world runs in its place: its results, and none of its work.
   * It is the same object each time.
   */
  lend?(situation: Situation): Running;
  readonly isLoan?: boolean;
  /** For its console command. */
  details?(situation: Situation): Readonly<Record<string, unknown>>;
  /** Nothing that it has drawn holds any longer. */
  invalidate?(): void;
  destroy?(): void;
}

export interface Feature {
  /** While it runs, the shaders' `override HAS_<NAME>` is true. */
  readonly name: string;
  /** The bindings that others' shaders have of it. They hold zeros while it does not run. */
  readonly gives?: readonly string[];
  /** The diagnostic views in which it runs too. Default: those that show the light. */
  readonly views?: readonly DebugView[];
  /** Whether a view can borrow it from another, for which it must `lend`. */
  readonly isShared?: boolean;
  readonly rasters?: readonly RasterSpec[];
  /** What the document says, which the view's switch overrides. Default: true. */
  isEnabled?(situation: Situation): boolean;
  /** Finishes "bypassed, because …", if it has nothing to do. */
  idle?(situation: Situation): string | undefined;
  start(means: Means): Running;
}

/** The diagnostic views that are made from the lit picture. */
export const LIT_VIEWS: readonly DebugView[] = [
  'bloom',
  'luminance',
  'indirect',
  'probes',
  'rates',
];
