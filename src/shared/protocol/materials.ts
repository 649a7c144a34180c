/** Materials' files between the host, which reads them, and whoever holds a device. */
import type { ImageUse } from '../materials/maps';
import type { CompileError } from './shaders';

/** The one that evaluates materials for a view, below `shaders/`. */
export const VIEW_PROGRAM = 'materials/evaluate.wgsl';

export interface Texels {
  readonly width: number;
  readonly height: number;
  /** RGBA, row by row from the top, and then each mipmap down to one pixel. */
  readonly levels: readonly Uint8Array[];
  /** Of a colour image: its luminance on average. */
  readonly mean: number;
}

export interface MaterialImage extends Texels {
  /** As `mapsOf` gives it. */
  readonly id: string;
  readonly use: ImageUse;
}

export interface Slider {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  readonly default: number;
  /** The comment on the line above it. */
  readonly description: string;
}

export interface MaterialShader {
  /** As the world names it. */
  readonly file: string;
  /** The whole program that evaluates materials, with this shader linked in. */
  readonly code: string;
  /** In the order in which that code reads their values. */
  readonly sliders: readonly Slider[];
}

export interface ShaderStanding {
  readonly file: string;
  /** Of the version that is in use. Missing if none is. */
  readonly sliders?: readonly Slider[];
  /** Those that a shader pane's version declares. */
  readonly images?: readonly string[];
  /** Why that is not the one in the file. */
  readonly fault?: string;
}

export interface MaterialApi {
  /** Replaces the one of its id. Rejects if there is no memory for it. */
  addMaterialImage(image: MaterialImage): Promise<void>;
  /** Replaces the one of its file, unless it has errors. */
  addMaterialShader(shader: MaterialShader): Promise<CompileError[]>;
  /** Lets all others go. */
  keepMaterialFiles(images: readonly string[], shaders: readonly string[]): void;
}
