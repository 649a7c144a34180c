/**
 * A compiled creation. It stays a tree, because expanding every copy beforehand explodes and
 * folding space clips copies that overlap. The pruner flattens what reaches each region.
 */
import type { Affine } from '../geometry/affine';
import type {
  BlendDefinition,
  CopyDefinition,
  Joint,
  Numbers,
  OffsetDefinition,
  Piece,
  ShapeDefinition,
  WarpDefinition,
} from './definition';

export type Parameters = Readonly<Record<string, unknown>>;

interface Sized {
  /** Instructions, with every copy expanded. */
  readonly weight: number;
}

export interface ShapeNode extends Sized {
  readonly kind: 'shape';
  readonly definition: ShapeDefinition;
  readonly parameters: Parameters;
  readonly pieces: readonly Piece[];
  /** An index into the program's `palette`. */
  readonly material: number;
  /** An index into the program's `sources`. */
  readonly source: number;
}

export interface Step extends Joint {
  readonly node: FieldNode;
  readonly blend: BlendDefinition;
}

/** A list that folds into one running distance. Its first step adds solid. */
export interface ScopeNode extends Sized {
  readonly kind: 'scope';
  readonly steps: readonly Step[];
}

export interface TransformNode extends Sized {
  readonly kind: 'transform';
  readonly child: FieldNode;
  readonly affine: Affine;
  /** The smallest scale factor, by which distances are multiplied. */
  readonly scale: number;
}

export interface CopyNode extends Sized {
  readonly kind: 'copy';
  readonly child: FieldNode;
  readonly definition: CopyDefinition;
  readonly parameters: Parameters;
}

export interface WarpNode extends Sized {
  readonly kind: 'warp';
  readonly child: FieldNode;
  readonly definition: WarpDefinition;
  readonly fields: Numbers;
  readonly rows: readonly Numbers[];
}

export interface OffsetNode extends Sized {
  readonly kind: 'offset';
  readonly child: FieldNode;
  readonly definition: OffsetDefinition;
  readonly fields: Numbers;
}

export type FieldNode = ShapeNode | ScopeNode | TransformNode | CopyNode | WarpNode | OffsetNode;

/** A shape, as messages speak of it. */
export interface Source {
  readonly label: string;
  /** Whether it takes solid away, itself or as part of a group. */
  readonly cuts: boolean;
}

export interface Program {
  /** Missing when nothing adds any solid. */
  readonly root: FieldNode | undefined;
  /** Material names. Entry 0, `NO_TAG`, is the default material and has no name. */
  readonly palette: readonly (string | undefined)[];
  /** Entry 0, `NO_TAG`, stands for no shape in particular. The shapes follow as they were written. */
  readonly sources: readonly Source[];
  /** Distances closer than this, in metres, are equal when a material is chosen. */
  readonly tie: number;
}
