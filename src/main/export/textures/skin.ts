/** What baking makes of a level's materials. */
import type { Vector } from '../../../shared/geometry/vector';

/** A PNG. The materials of one atlas share it. */
export interface Image {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** One material as some copies wear it. Each number multiplies its map, and what is even has none. */
export interface Coat {
  /** Linear. */
  readonly color: Vector;
  readonly roughness: number;
  readonly metallic: number;
  readonly specular: number;
  /** In nits. */
  readonly emission: Vector;
  readonly maps: Partial<Record<'color' | 'finish' | 'specular' | 'normal' | 'emission', Image>>;
}

/** By a material's index in the palette. A plain one has none. */
export type Coats = ReadonlyMap<number, Coat>;

export interface Skin {
  /** Four numbers for each vertex. */
  readonly tangents: Float32Array;
  /** Whether the UVs were asked for, so that every material has them. */
  readonly isWhole: boolean;
  /** By placement id. Copies that look the same have the same object. */
  readonly coats: ReadonlyMap<number, Coats>;
}
