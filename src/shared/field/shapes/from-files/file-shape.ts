/**
 * A shape that is made from a file. The host reads the file and adds a key to the node (see
 * `Supplied`), and the shape finds under it what was made.
 */
import { z } from 'zod';

import { type Digests, heldDigests } from '../../../assets/digests';
import type { FileKind, Product, Recipe } from '../../../assets/recipes';
import type { Vector } from '../../../geometry/vector';
import { Refusal } from '../../../refusal';
import type { Bounds } from '../../bounds';
import type { Piece, ShapeDefinition } from '../../definition';
import type { Parameters } from '../../program';

/** What the host adds to a node. A world file cannot have these keys. */
export interface Supplied {
  /** The key in `heldDigests`. */
  readonly digest?: string;
  /** In its place: why the file cannot be read. */
  readonly unread?: string;
}

export interface FileUse<Given = Parameters, P extends Product = Product> {
  /** The parameter that names the file. */
  readonly key: string;
  readonly kind: FileKind;
  /** @param cell The cell at which the shape is baked, in the shape's own metres. */
  recipe(parameters: Given, cell: number): Recipe<P>;
}

export interface FileShape extends ShapeDefinition {
  readonly file: FileUse;
}

type Parsed<Schema extends z.ZodRawShape> = z.output<z.ZodObject<Schema>>;

interface Written<
  Schema extends z.ZodRawShape,
  P extends Product,
  Field extends string,
  Column extends string,
> extends Omit<ShapeDefinition<Schema, Field, Column>, 'pack' | 'bounds' | 'support'> {
  readonly file: FileUse<Parsed<Schema>, P>;
  pack(digest: Digests[P], parameters: Parsed<Schema>): Piece<Field, Column>[];
  bounds(digest: Digests[P], parameters: Parsed<Schema>, level: number): Bounds;
  support(digest: Digests[P], parameters: Parsed<Schema>, direction: Vector): number;
}

/** The name of a file, relative to the world's. The editor offers a picker for its kind. */
export function fileName(kind: FileKind): z.ZodString {
  return z.string().max(4096).meta({ file: kind });
}

export function defineFileShape<
  Schema extends z.ZodRawShape,
  P extends Product,
  Field extends string,
  Column extends string = never,
>(shape: Written<Schema, P, Field, Column>): FileShape {
  type Complete = Parsed<Schema> & { readonly made: Digests[P] };
  return {
    ...shape,
    supplied({ digest, unread }: Supplied) {
      const made = heldDigests.get(digest ?? '');
      if (!made) throw new Refusal(unread ?? `the file of a ${shape.name} has not been read`);
      return { made };
    },
    pack: (given: Complete) => shape.pack(given.made, given),
    bounds: (given: Complete, level) => shape.bounds(given.made, given, level),
    support: (given: Complete, direction) => shape.support(given.made, given, direction),
  };
}
