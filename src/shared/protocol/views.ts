/** Views within a view: what the host tells of them, and what a view answers. */
import type { World } from '../document/schema';
import type { Pane } from '../document/views/layout';
import type { Pose } from '../geometry/pose';
import type { Area } from '../views/layouts';
import type { MaterialImage, Slider } from './materials';
import type { CompileError } from './shaders';

/** The one that draws a shader pane's passes, below `shaders/`. */
export const PANE_PROGRAM = 'panes/pass.wgsl';

export const VIEW_SECTIONS = [
  'cameras',
  'screens',
  'openings',
  'decals',
  'shaderPanes',
  'layouts',
  'spawns',
  'empties',
  'play',
] as const;

export interface SceneViews extends Pick<World, (typeof VIEW_SECTIONS)[number]> {
  /** The key of each world that this one names and that could be opened, by its file's name. */
  readonly links: Readonly<Record<string, string>>;
}

export interface PaneShader {
  /** As the world names it. */
  readonly file: string;
  readonly code: string;
  /** Each in the order in which that code numbers them. */
  readonly sliders: readonly Slider[];
  readonly passes: readonly string[];
  readonly images: readonly string[];
  /** Whether it reads the time, or one of its own pictures of the frame before. */
  readonly isLive: boolean;
}

export interface Video {
  /** As the world names it. */
  readonly file: string;
  readonly bytes: Uint8Array;
}

/** The files of screens, decals and shader panes. Each replaces the one of its id or its file. */
export interface FaceApi {
  /** Rejects if there is no memory for it. */
  addFaceImage(image: MaterialImage): Promise<void>;
  /** Rejects if it cannot be played. */
  addFaceVideo(video: Video): Promise<void>;
  addPaneShader(shader: PaneShader): Promise<CompileError[]>;
  /** Lets all others go. */
  keepFaceFiles(kept: Readonly<Record<'images' | 'videos' | 'shaders', readonly string[]>>): void;
}

/** The time of screens and cameras, outside play and with no preview. It starts again with each new object. */
export interface Clock {
  /** In seconds. */
  readonly from: number;
  readonly runs: boolean;
}

/** Over a shader pane. */
export interface PanePointer {
  readonly world: string;
  readonly pane: string;
  /** From 0 to 1, to the right and down. */
  readonly at: readonly [number, number];
  readonly isPressed: boolean;
}

/** A pane of the layout, as it is now. */
export interface PaneFacts extends Area {
  readonly name: string;
  readonly shows: Pane;
  /** Missing for a shader pane, and for a camera that is not there. */
  readonly pose?: Pose;
  readonly world: string;
}

/** A screen or an opening under a pixel. */
export interface FaceHit {
  readonly world: string;
  readonly section: 'screens' | 'openings';
  readonly name: string;
  readonly parent: number | undefined;
  /** Along the ray, in metres. */
  readonly distance: number;
  /** From 0 to 1, to the right and down. */
  readonly at: readonly [number, number];
}

/** How often something is brought up to date: in every frame, or so many times a second. */
export const TIERS = ['full', 30, 15] as const;
export type Tier = (typeof TIERS)[number];

export interface RatedItem {
  readonly kind: 'opening' | 'sky' | 'camera' | 'video' | 'pane' | 'body' | 'cascade';
  readonly name: string;
  /** As a share of the view's height. */
  readonly size: number;
  readonly tier: Tier;
}

/** One instance of the frame, or one shader pane. */
export interface SubviewFacts {
  /** It is the node of its passes. */
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly isSeen: boolean;
  /** Counted since it was made. */
  readonly draws: number;
  readonly resizes: number;
  readonly bytes: number;
}

/** As of the last frame. */
export interface ViewsFacts {
  readonly views: readonly SubviewFacts[];
  readonly rated: readonly RatedItem[];
  /** What was left blank or shown late, and why. */
  readonly notes: readonly string[];
}
