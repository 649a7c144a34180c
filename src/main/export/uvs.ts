import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

import { LIMITS } from '../../shared/limits';
import { withSeams } from '../../shared/mesh/atlas/seams';
import { triangleCount } from '../../shared/mesh/chunk';
import { messageOf, Refusal } from '../../shared/refusal';
import { aboutCreation, type OpenWorld } from '../open-world';
import type { AtlasAnswer, AtlasOrder } from './atlas-maker';
import makerPath from './atlas-maker?modulePath';
import type { Body, Level } from './format';
import { LIGHTMAP, projectedUvs, TEXTURE } from './projected-uvs';

/** Each level gets an atlas of its own, unless baking its textures has given it one. */
export async function unwrapped(
  world: OpenWorld,
  bodies: ReadonlyMap<string, readonly Body[]>,
  use: 'texture' | 'lightmap',
): Promise<Map<string, Body[]>> {
  const packings = use === 'texture' ? [TEXTURE] : [TEXTURE, LIGHTMAP];
  let maker: Worker | undefined;
  async function setsOf({ solid }: Level): Promise<AtlasAnswer> {
    if (triangleCount([solid]) > LIMITS.unwrappedTriangles) return projectedUvs(solid, packings);
    const { positions, normals, indices } = solid;
    maker ??= new Worker(makerPath);
    maker.postMessage({ positions, normals, indices, packings } satisfies AtlasOrder);
    return ((await once(maker, 'message')) as [AtlasAnswer])[0];
  }
  async function unwrap(creation: string, level: Level): Promise<Level> {
    const sets = await setsOf(level).catch((error: unknown) => {
      throw new Refusal(aboutCreation(world, creation, `its UVs failed: ${messageOf(error)}`));
    });
    return { ...level, ...withSeams(level.solid, sets) };
  }
  try {
    const result = new Map<string, Body[]>();
    for (const [creation, own] of bodies) {
      result.set(creation, []);
      for (const body of own) {
        const levels: Level[] = [];
        for (const level of body.levels)
          levels.push(level.uvs ? level : await unwrap(creation, level));
        result.get(creation)!.push({ ...body, levels });
      }
    }
    return result;
  } finally {
    await maker?.terminate();
  }
}
