import type { z } from 'zod';

import { type Affine, IDENTITY } from '../../geometry/affine';
import { dot } from '../../geometry/vector';
import { transformBounds } from '../bounds';
import { defineShape, type ShapeDefinition } from '../definition';
import type { Parameters } from '../program';
import { extrude } from '../shapes/extrude';
import { kernelOf } from './borrowed-kernel';
import { type Extrusion, extrusionBounds, extrusionPiece, extrusionSupport } from './extrusion';
import { remembered } from './remembered';

interface Extruded<Schema extends z.ZodRawShape> {
  readonly name: string;
  readonly summary: string;
  readonly parameters: Schema;
  /** Of the extrusion, if it does not run along Z. */
  readonly turn?: Affine;
  readonly extrusion: (parameters: z.output<z.ZodObject<Schema>>) => Extrusion;
}

export interface ExtrudedShape extends ShapeDefinition {
  readonly turn: Affine;
  readonly extrusion: (parameters: Parameters) => Extrusion;
}

/** A shape that is one extrusion. It runs on the kernel of `extrude`. */
export function defineExtruded<Schema extends z.ZodRawShape>({
  turn,
  extrusion,
  ...described
}: Extruded<Schema>): ExtrudedShape {
  const extrusionOf = remembered(extrusion);
  const { x, y, z } = turn ?? IDENTITY;
  const shape = defineShape({
    ...kernelOf(extrude),
    ...described,
    pack: (parameters) => [{ ...extrusionPiece(extrusionOf(parameters)), placed: turn }],
    bounds: (parameters, level) =>
      transformBounds(extrusionBounds(extrusionOf(parameters), level), turn ?? IDENTITY),
    support: (parameters, toward) =>
      extrusionSupport(extrusionOf(parameters), [dot(x, toward), dot(y, toward), dot(z, toward)]),
  });
  return { ...shape, turn: turn ?? IDENTITY, extrusion: extrusion as ExtrudedShape['extrusion'] };
}
