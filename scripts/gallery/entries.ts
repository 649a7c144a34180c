/** What the gallery shows: every entry of the field's registry, with its example. */
import { createHash } from 'node:crypto';

import type { JsonObject } from '../../src/shared/document/json';
import { BLENDS, MODIFIERS, SHAPES } from '../../src/shared/field/registry';
import { EDGES } from '../../src/shared/field/seams';
import { BLEND_EXAMPLES, EDGE_EXAMPLES } from './blend-examples';
import { MODIFIER_EXAMPLES } from './modifier-examples';
import { SHAPE_EXAMPLES } from './shape-examples';

/** By name, a creation's `shapes`. Each lies within about a metre of the origin, to suit one camera. */
export type Examples = Readonly<Partial<Record<string, readonly JsonObject[]>>>;

export const PICTURE_FOLDER = 'docs/reference/pictures';

export interface Entry {
  /** The key under which a world names it. */
  readonly key: string;
  readonly name: string;
  readonly summary: string;
  readonly shapes: readonly JsonObject[] | undefined;
  /** A file's name. It holds a hash of `shapes`, so a picture of an older example counts as missing. */
  readonly picture: string;
}

function entriesOf(
  key: string,
  definitions: readonly { name: string; summary: string }[],
  examples: Examples,
): Entry[] {
  return definitions.map(({ name, summary }) => {
    const shapes = examples[name];
    const hash = createHash('sha256')
      .update(JSON.stringify(shapes ?? []))
      .digest('hex');
    return { key, name, summary, shapes, picture: `${key}-${name}-${hash.slice(0, 6)}.webp` };
  });
}

export const SECTIONS: Readonly<Record<string, readonly Entry[]>> = {
  Shapes: entriesOf('shape', SHAPES, SHAPE_EXAMPLES),
  Blends: entriesOf('blend', BLENDS, BLEND_EXAMPLES),
  Seams: entriesOf('edge', EDGES, EDGE_EXAMPLES),
  Modifiers: entriesOf('op', MODIFIERS, MODIFIER_EXAMPLES),
};

export const ENTRIES = Object.values(SECTIONS).flat();
