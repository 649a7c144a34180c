import { DEFAULT_RENDER } from '../../shared/document/look/render';
import type { Pose } from '../../shared/geometry/pose';
import type { Scene } from '../../shared/protocol/messages';
import type { OpenWorld } from '../open-world';

export function startingCamera({ document: { cameras = {} } }: OpenWorld): Pose | undefined {
  return cameras.main ?? Object.values(cameras)[0];
}

/** What a view needs of a world, apart from its meshes and placements. */
export function sceneOf(world: OpenWorld, opening: number): Scene {
  const { materials = {}, lights = [], sky, render = DEFAULT_RENDER } = world.document;
  return {
    opening,
    camera: startingCamera(world),
    materials: Object.entries(materials).map(([name, material]) => ({ ...material, name })),
    lights,
    sky,
    fog: world.document.fog,
    fogVolumes: world.document.fogVolumes,
    render,
  };
}

/** All that `sceneOf` reads after a world has been opened. An edit keeps the identity of what it leaves alone. */
export function causesOfScene({ document }: OpenWorld, opening: number): unknown[] {
  return [
    opening,
    document.materials,
    document.lights,
    document.sky,
    document.fog,
    document.fogVolumes,
    document.render,
  ];
}
