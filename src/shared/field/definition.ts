/** What a shape, a modifier, a blend and a seam each have to say about themselves. */
import type { z } from 'zod';

import type { Affine } from '../geometry/affine';
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import type { Bounds } from './bounds';
import type { Point, Scalar, Unit } from './maths/scalar';

/** The names and units of the numbers that an instruction carries. */
export type Layout<Name extends string = string> = Readonly<Record<Name, Unit>>;
export type Numbers<Name extends string = string> = Readonly<Record<Name, number>>;
export type Scalars<Name extends string = string> = Readonly<Record<Name, Scalar>>;

/** An instruction's rows, as its kernel sees them. */
export interface Table<Column extends string = string> {
  fold(start: Scalar[], step: (state: Scalar[], row: Scalars<Column>) => Scalar[]): Scalar[];
  /** The row with this whole number, which may differ from point to point; limited to the table. */
  at(index: Scalar): Scalars<Column>;
}

/** Mutable, because the pruner reuses a few of them for millions of instructions. */
export interface Interval {
  low: number;
  high: number;
}

interface Described<Schema extends z.ZodRawShape> {
  readonly name: string;
  /** For the reference page and the JSON Schema. */
  readonly summary: string;
  readonly parameters: Schema;
}

type Parsed<Schema extends z.ZodRawShape> = z.output<z.ZodObject<Schema>>;

/** One instruction's worth of a shape. */
export interface Piece<Field extends string = string, Column extends string = string> {
  readonly fields: Numbers<Field>;
  readonly rows?: readonly Numbers<Column>[];
  /** In place of `rows`, with `storesRows`: up to 2^24 of them, one after another. Compared by identity. */
  readonly stored?: Float32Array;
  /** Where it depends on the parameters: in place of the shape's. */
  readonly lipschitz?: number;
  /** A turn or a move of the piece within its shape. It keeps distances. */
  readonly placed?: Affine;
}

export interface Ball {
  readonly centre: Vector;
  readonly radius: number;
}

export interface ShapeDefinition<
  Schema extends z.ZodRawShape = z.ZodRawShape,
  Field extends string = string,
  Column extends string = string,
> extends Described<Schema> {
  /** The shape whose instruction it packs into, if it has none of its own. See `kernelOf`. */
  readonly kernel?: string;
  readonly fields: Layout<Field>;
  readonly columns?: Layout<Column>;
  /** Whether its tables are too large to copy into tapes, and lie in a `TableHeap`. */
  readonly storesRows?: boolean;
  /** The steepest slope of `distance`. */
  readonly lipschitz: number;
  /** Adds to the checked parameters what only the host can know, such as a file's content. */
  supplied?(node: object): object;
  /** The shape is the union of its pieces, which are pruned one by one. */
  pack(parameters: Parsed<Schema>): Piece<Field, Column>[];
  /** Holds every point whose distance is at most `level`, which is not negative. */
  bounds(parameters: Parsed<Schema>, level: number): Bounds;
  /** The greatest `direction · p` of the solid. The direction has unit length. */
  support(parameters: Parsed<Schema>, direction: Vector): number;
  /** Of one whose distance is true: the radius of a ball about the origin that holds the piece. */
  ball?(fields: Numbers<Field>): number;
  /**
   * Fewer rows, which give the same bits in the region wherever the distance is within `reach` of
   * zero, and elsewhere leave it beyond that on the same side.
   */
  narrow?(piece: Piece<Field, Column>, region: Ball, reach: number): Numbers<Column>[];
  distance(point: Point, fields: Scalars<Field>, table: Table<Column>): Scalar;
}

/** Some of a modifier's copies: counted at once, listed only when they are few enough. */
export interface Copies {
  readonly count: number;
  /** If so they cannot be listed, and `count` is only more than a tape can hold. */
  readonly isEndless?: boolean;
  /** Each is made of turns, reflections and moves, and with `scales` of an even scale too. */
  list(): Affine[];
}

/**
 * A modifier that unites whole copies of the solid. It needs no instruction of its own. One that has
 * few copies leaves out `reaching` and `bounds`, and each copy is then tried in turn.
 */
export interface CopyDefinition<
  Schema extends z.ZodRawShape = z.ZodRawShape,
> extends Described<Schema> {
  readonly kind: 'copy';
  all(parameters: Parsed<Schema>): Copies;
  /** If the copies differ in size: the range of their scale factors. */
  scales?(parameters: Parsed<Schema>): Interval;
  /** At least the copies of `solid` that touch `region`, in the order of `all`. */
  reaching?(parameters: Parsed<Schema>, solid: Box, region: Box): Copies;
  bounds?(parameters: Parsed<Schema>, solid: Box): Bounds;
}

/** A modifier that moves the point at which the solid is asked. It leaves the distance as it is. */
export interface WarpDefinition<
  Schema extends z.ZodRawShape = z.ZodRawShape,
  Field extends string = string,
  Column extends string = string,
> extends Described<Schema> {
  readonly kind: 'warp';
  readonly fields: Layout<Field>;
  readonly columns?: Layout<Column>;
  pack(parameters: Parsed<Schema>): Numbers<Field>;
  rows?(parameters: Parsed<Schema>): Numbers<Column>[];
  /** The turn or reflection that takes the axes of `warp` to the node's. */
  axes?(parameters: Parsed<Schema>): Affine;
  /** It must be continuous, or no factor holds. */
  warp(point: Point, fields: Scalars<Field>, table: Table<Column>): Point;
  /** Holds every point that `warp` takes into `solid`. */
  bounds(fields: Numbers<Field>, solid: Box): Box;
  /** The most that `warp` stretches any length within `region`. */
  lipschitz(fields: Numbers<Field>, region: Box): number;
  /** The most that it moves any point, which bounds a large region better than `lipschitz` does. */
  farthest?(fields: Numbers<Field>): number;
}

/** A modifier that adds a pattern in space to the distance. The pattern is a shape's instruction. */
export interface DisplacementDefinition<
  Schema extends z.ZodRawShape = z.ZodRawShape,
  Field extends string = string,
  Column extends string = string,
>
  extends
    Described<Schema>,
    Pick<ShapeDefinition<Schema, Field, Column>, 'fields' | 'columns' | 'distance'> {
  readonly kind: 'displacement';
  pack(parameters: Parsed<Schema>): Piece<Field, Column> & { readonly lipschitz: number };
  /** Of the pattern's values. */
  range(parameters: Parsed<Schema>): Interval;
}

/** A function of a distance, with a slope of at most 1. */
export interface DistanceMap<Field extends string = string> {
  distance(distance: Scalar, fields: Scalars<Field>): Scalar;
  /** Turns the operand's range into the result's. */
  forward(range: Interval, fields: Numbers<Field>): void;
  /** Turns the results that must be exact into the operand's values that must be. */
  backward(needed: Interval, fields: Numbers<Field>): void;
}

/** A modifier of the distance. Its lengths arrive already scaled. */
export interface OffsetDefinition<
  Schema extends z.ZodRawShape = z.ZodRawShape,
  Field extends string = string,
>
  extends Described<Schema>, DistanceMap<Field> {
  readonly kind: 'offset';
  readonly fields: Layout<Field>;
  pack(parameters: Parsed<Schema>): Numbers<Field>;
}

export type ModifierDefinition =
  CopyDefinition | WarpDefinition | DisplacementDefinition | OffsetDefinition;

/**
 * The minimum that a blend is built on. It never falls as an argument rises, and it rises with both
 * alike, so it is no steeper than the steeper of them.
 */
export interface SeamDefinition {
  readonly name: string;
  readonly summary: string;
  /** Whether it reads `steps`, which its instructions then carry. */
  readonly isStepped?: boolean;
  /** In widths: the most that it lies below the plain minimum. */
  readonly sink: number;
  /** In widths: how far a chain of these must carry a change for it to fade away. See `horizon.ts`. */
  readonly fading: number;
  min(a: Scalar, b: Scalar, width: Scalar, steps: Scalar): Scalar;
  /** The same function, for the pruner. It is exactly `a` wherever `b >= a + width`. */
  minOf(a: number, b: number, width: number, steps: number): number;
  /** While one argument is at least `gap` above a level, the other matters up to this far above it. */
  halo(gap: number, width: number): number;
}

export interface Seam {
  readonly definition: SeamDefinition;
  readonly width: number;
  readonly steps: number;
}

/** The numbers of a blend. Lengths are in the metres of its list, and on a tape in the creation's. */
export interface Joint {
  readonly seam: Seam;
  readonly fields: Numbers;
}

/** The keys of a node that only some blends read, with their defaults filled in. */
export type BlendSettings = Numbers<'blendWidth' | 'blendDepth' | 'blendMix'>;

/** A distance with the tags (materials, or nodes) of the surface and of the body beneath it. */
export interface Tagged {
  readonly distance: Scalar;
  readonly surface: Scalar;
  readonly body: Scalar;
}

/** The tag of a shape that has no material. */
export const NO_TAG = 0;

/** Which side of its needed values an operand's whole range lies on. */
export type Side = 'above' | 'below';

export type Minimum = (x: Scalar, y: Scalar) => Scalar;

/** How a shape `b` enters the running distance `a`. */
export interface BlendDefinition {
  readonly name: string;
  readonly summary: string;
  /** Whether `b` can add solid: then it may start a list, and it widens the bounds. */
  readonly adds: boolean;
  /** Whether `b` has a part in the distance, and not in the tags alone. */
  readonly shapes: boolean;
  /** Whether tags from deep inside an operand can show on the result's surface. */
  readonly exposes: boolean;
  /** With `b` wholly on this side, the result is `a`. */
  readonly ignores: Side | 'neither';
  /** If it is `outer · min(outer · a, inner · b)`, which the pruner has a quicker way through. */
  readonly signs?: { readonly outer: 1 | -1; readonly inner: 1 | -1 };
  /** Whether it never calls `min`, so that `smooth` and `edge` mean nothing to it. */
  readonly isSeamless?: boolean;
  readonly reads?: readonly (keyof BlendSettings)[];
  readonly fields?: Layout;
  pack?(settings: BlendSettings): Numbers;
  /** A wider seam than this is narrowed to it. */
  widestSeam?(fields: Numbers): number;
  /** Of one that does not add: the most that it lowers `a`, and so moves the surface outward. */
  lift?(joint: Joint): number;
  /** Of one that is no boolean: how much farther from zero than its result an operand can matter. */
  carry?(joint: Joint): number;
  /** The result's steepest slope, from its operands'. Without it, the greater of them. */
  lipschitz?(a: number, b: number): number;
  distance(a: Scalar, b: Scalar, min: Minimum, fields: Scalars): Scalar;
  /** Distances within `tie` of each other count as equal, so rounding cannot speckle a shared face. */
  tags(a: Tagged, b: Tagged, tie: Scalar, fields: Scalars): Omit<Tagged, 'distance'>;
  bounds(a: Bounds, b: Bounds): Bounds;
  /** Turns `a` into the result's range. May change `b`. */
  forward(a: Interval, b: Interval, joint: Joint): void;
  /** Turns both operands' ranges into their values that must be exact for `needed` to be. */
  backward(a: Interval, b: Interval, needed: Interval, joint: Joint, tie: number): void;
}

// These only check a definition against its own parameters and fields, then forget them.

export function defineShape<
  Schema extends z.ZodRawShape,
  Field extends string,
  Column extends string = never,
>(definition: ShapeDefinition<Schema, Field, Column>): ShapeDefinition {
  return definition;
}

export function defineCopy<Schema extends z.ZodRawShape>(
  definition: Omit<CopyDefinition<Schema>, 'kind'>,
): ModifierDefinition {
  return { kind: 'copy', ...definition } as unknown as CopyDefinition;
}

export function defineWarp<
  Schema extends z.ZodRawShape,
  Field extends string,
  Column extends string = never,
>(definition: Omit<WarpDefinition<Schema, Field, Column>, 'kind'>): ModifierDefinition {
  return { kind: 'warp', ...definition } as unknown as WarpDefinition;
}

export function defineDisplacement<
  Schema extends z.ZodRawShape,
  Field extends string,
  Column extends string,
>(definition: Omit<DisplacementDefinition<Schema, Field, Column>, 'kind'>): ModifierDefinition {
  return { kind: 'displacement', ...definition } as unknown as DisplacementDefinition;
}

export function defineOffset<Schema extends z.ZodRawShape, Field extends string>(
  definition: Omit<OffsetDefinition<Schema, Field>, 'kind'>,
): ModifierDefinition {
  return { kind: 'offset', ...definition } as unknown as OffsetDefinition;
}
