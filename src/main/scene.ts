import type { Placed } from '../shared/document/placements';
import { determinant, toMatrix } from '../shared/geometry/affine';
import type { Pose } from '../shared/geometry/pose';
import type { Instances, Scene } from '../shared/protocol/messages';
import type { OpenWorld } from './open-world';

function instancesOf(creation: string, placed: readonly Placed[]): Instances {
  const unmirrored = placed.filter(({ toWorld }) => determinant(toWorld) > 0);
  const ordered = unmirrored.concat(placed.filter(({ toWorld }) => !(determinant(toWorld) > 0)));
  const matrices = new Float32Array(16 * ordered.length);
  ordered.forEach(({ toWorld }, i) => matrices.set(toMatrix(toWorld), 16 * i));
  return {
    creation,
    ids: Uint32Array.from(ordered, ({ id }) => id),
    matrices,
    unmirrored: unmirrored.length,
  };
}

export function startingCamera({ document: { cameras = {} } }: OpenWorld): Pose | undefined {
  return cameras.main ?? Object.values(cameras)[0];
}

/** What a view needs of a world, apart from its meshes. */
export function sceneOf(world: OpenWorld, opening: number): Scene {
  const { document, placed } = world;
  const byCreation = new Map<string, Placed[]>();
  for (const placement of placed) {
    const { creation } = placement.entry;
    if (!byCreation.has(creation)) byCreation.set(creation, []);
    byCreation.get(creation)!.push(placement);
  }
  const { materials = {}, lights = [], sky } = document;
  return {
    opening,
    camera: startingCamera(world),
    materials: Object.entries(materials).map(([name, material]) => ({ ...material, name })),
    lights,
    sky,
    instances: [...byCreation].map(([creation, copies]) => instancesOf(creation, copies)),
  };
}
