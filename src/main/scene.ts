import type { Placed } from '../shared/document/placements';
import { determinant, toMatrix } from '../shared/geometry/affine';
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

/** What a view needs of a world, apart from its meshes. */
export function sceneOf({ document, placed }: OpenWorld, opening: number): Scene {
  const byCreation = new Map<string, Placed[]>();
  for (const placement of placed) {
    const { creation } = placement.entry;
    if (!byCreation.has(creation)) byCreation.set(creation, []);
    byCreation.get(creation)!.push(placement);
  }
  const { cameras = {}, materials = {}, lights = [], sky } = document;
  return {
    opening,
    camera: cameras.main ?? Object.values(cameras)[0],
    materials: Object.entries(materials).map(([name, material]) => ({ ...material, name })),
    lights,
    sky,
    instances: [...byCreation].map(([creation, copies]) => instancesOf(creation, copies)),
  };
}
