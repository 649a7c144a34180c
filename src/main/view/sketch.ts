/** Meshes for the pictures of creations that nothing shows, and that are therefore not baked. */
import { divisionsOf, isUnbaked } from '../../shared/document/bake-groups';
import { compile } from '../../shared/document/compile';
import type { Creation } from '../../shared/document/schema';
import { sizeOf } from '../../shared/geometry/box';
import { magnitude } from '../../shared/geometry/vector';
import type { Sketch } from '../../shared/protocol/messages';
import { Refusal } from '../../shared/refusal';
import { Turns } from '../../shared/turns';
import { digested } from '../assets/digestion';
import { Bakery } from '../bake/bakery';
import { shownMeshOf } from './shown-mesh';

/** Along a part's diagonal. A finer cell would show nothing more in a thumbnail. */
const MOST_CELLS = 160;

/** One thread, shared by every page, and one sketch at a time. */
let bakery: Bakery | undefined;
const turns = new Turns();

async function bakeSketch(creation: string, whole: Creation): Promise<Sketch | undefined> {
  await digested(whole);
  const divisions = divisionsOf(whole);
  const coarse = divisions.map(({ solid }): Creation => {
    if (isUnbaked(solid)) return solid;
    const cell = magnitude(sizeOf(compile(solid).bounds)) / MOST_CELLS;
    return { ...solid, cell: Math.max(solid.cell, cell) };
  });
  bakery ??= new Bakery({ threads: 1, cache: false });
  bakery.want(new Map(coarse.map((solid, i) => [`${creation} ${i}`, solid])));
  await bakery.settled();
  const forests = bakery.bakes.parts.flatMap(({ bake }, i) =>
    bake.state === 'baked'
      ? {
          creation,
          group: divisions[i].group,
          glass: divisions[i].glass,
          bake,
          nodes: bake.levels.forest,
        }
      : [],
  );
  if (forests.length === 0) return undefined;
  const pieces = new Set(forests.flatMap(({ nodes }) => nodes.map(({ piece }) => piece)));
  const ids = new Map([...pieces].map((piece, id) => [piece, id]));
  return {
    mesh: shownMeshOf(forests, ids),
    pieces: [...ids].map(([{ words }, id]) => ({ id, words })),
  };
}

/** Nothing if the creation cannot be baked. */
export function sketchOf(name: string, creation: Creation): Promise<Sketch | undefined> {
  const sketch = turns.take(() => bakeSketch(name, creation));
  return sketch.catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}
