/** Meshes for the pictures of creations that nothing shows, and that are therefore not baked. */
import { compile } from '../../shared/document/compile';
import type { Creation } from '../../shared/document/schema';
import { sizeOf } from '../../shared/geometry/box';
import { magnitude } from '../../shared/geometry/vector';
import type { Sketch } from '../../shared/protocol/messages';
import { Refusal } from '../../shared/refusal';
import { Bakery } from '../bake/bakery';
import { shownMeshOf } from './shown-mesh';

/** Along the diagonal. A finer cell would show nothing more in a thumbnail. */
const MOST_CELLS = 160;

/** One thread, shared by every page, and one sketch at a time. */
let bakery: Bakery | undefined;
let turn: Promise<unknown> = Promise.resolve();

async function bakeSketch(name: string, creation: Creation): Promise<Sketch | undefined> {
  const cell = Math.max(creation.cell, magnitude(sizeOf(compile(creation).bounds)) / MOST_CELLS);
  bakery ??= new Bakery({ threads: 1, cache: false });
  bakery.want(new Map([[name, { ...creation, cell }]]));
  await bakery.settled();
  const bake = bakery.bakes.get(name)!;
  if (bake.state !== 'baked') return undefined;
  const nodes = bake.levels.forest;
  const ids = new Map(nodes.map(({ piece }, id) => [piece, id]));
  return {
    mesh: shownMeshOf(name, { bake, nodes }, ids),
    pieces: [...ids].map(([{ words }, id]) => ({ id, words })),
  };
}

/** Nothing if the creation cannot be baked. */
export function sketchOf(name: string, creation: Creation): Promise<Sketch | undefined> {
  const sketch = turn.then(() => bakeSketch(name, creation));
  turn = sketch.catch(() => undefined);
  return sketch.catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}
