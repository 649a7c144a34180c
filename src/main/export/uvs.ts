import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

import { LIMITS } from '../../shared/limits';
import { triangleCount } from '../../shared/mesh/chunk';
import { type Solid, withPoints } from '../../shared/mesh/join';
import { picked } from '../../shared/mesh/split';
import { messageOf, Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import { aboutCreation, type OpenWorld } from '../open-world';
import type { AtlasAnswer, AtlasOrder } from './atlas-maker';
import makerPath from './atlas-maker?modulePath';
import type { Body, Level } from './format';

const TEXTURE = { texels: 1024, padding: 2 };

/** Lightmaps are coarse, and light must not leak from one chart to the next. */
const LIGHTMAP = { texels: 256, padding: 2 };

/** A vertex on a chart's edge becomes one for each chart. */
function withUvs({ solid, error }: Level, sets: AtlasAnswer): Level {
  const indices = new Uint32Array(solid.indices.length);
  // The new vertices of each old one, as a linked list that ends in -1, and a corner of each.
  const last = new Int32Array(solid.pointOf.length).fill(-1);
  const [earlier, corners]: number[][] = [[], []];
  const isSame = (a: number, b: number): boolean =>
    sets.every((set) => set[2 * a] === set[2 * b] && set[2 * a + 1] === set[2 * b + 1]);
  solid.indices.forEach((old, corner) => {
    let vertex = last[old];
    while (vertex >= 0 && !isSame(corners[vertex], corner)) vertex = earlier[vertex];
    if (vertex < 0) {
      earlier.push(last[old]);
      vertex = last[old] = corners.push(corner) - 1;
    }
    indices[corner] = vertex;
  });
  const olds = corners.map((corner) => solid.indices[corner]);
  const split: Solid = withPoints(
    {
      indices,
      pointOf: Uint32Array.from(olds, (old) => solid.pointOf[old]),
      materials: Uint16Array.from(olds, (old) => solid.materials[old]),
      normals: picked(solid.normals, 3, olds),
    },
    solid.points,
  );
  return { solid: split, error, uvs: sets.map((set) => picked(set, 2, corners)) };
}

/** Each level gets an atlas of its own. */
export async function unwrapped(
  world: OpenWorld,
  bodies: ReadonlyMap<string, readonly Body[]>,
  use: 'texture' | 'lightmap',
): Promise<Map<string, Body[]>> {
  for (const [creation, own] of bodies) {
    const most = Math.max(...own.map(({ levels }) => triangleCount([levels[0].solid])));
    if (most <= LIMITS.unwrappedTriangles) continue;
    const cause =
      `${counted(most, 'triangle')} are too many for UVs (the limit is ` +
      `${LIMITS.unwrappedTriangles.toLocaleString('en-US')}). Simplify with --error or --triangles.`;
    throw new Refusal(aboutCreation(world, creation, cause));
  }
  const packings = use === 'texture' ? [TEXTURE] : [TEXTURE, LIGHTMAP];
  const maker = new Worker(makerPath);
  async function unwrap(creation: string, level: Level): Promise<Level> {
    const { positions, normals, indices } = level.solid;
    maker.postMessage({ positions, normals, indices, packings } satisfies AtlasOrder);
    const [sets] = (await once(maker, 'message').catch((error: unknown) => {
      throw new Refusal(aboutCreation(world, creation, `its UVs failed: ${messageOf(error)}`));
    })) as [AtlasAnswer];
    return withUvs(level, sets);
  }
  try {
    const result = new Map<string, Body[]>();
    for (const [creation, own] of bodies) {
      result.set(creation, []);
      for (const body of own) {
        const levels: Level[] = [];
        for (const level of body.levels) levels.push(await unwrap(creation, level));
        result.get(creation)!.push({ ...body, levels });
      }
    }
    return result;
  } finally {
    await maker.terminate();
  }
}
