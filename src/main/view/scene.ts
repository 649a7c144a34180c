import { DEFAULT_RENDER } from '../../shared/document/look/render';
import type { Pose } from '../../shared/geometry/pose';
import type { Scene } from '../../shared/protocol/messages';
import type { OpenWorld } from '../open-world';

function startingCameraName({ document: { cameras = {} } }: OpenWorld): string | undefined {
  return 'main' in cameras ? 'main' : Object.keys(cameras)[0];
}

export function startingCamera(world: OpenWorld): Pose | undefined {
  const name = startingCameraName(world);
  return name === undefined ? undefined : world.document.cameras![name];
}

/** What a view needs of a world, apart from its meshes and placements. */
export function sceneOf(world: OpenWorld, opening: number): Scene {
  const { materials = {}, lights = [], sky, render = DEFAULT_RENDER } = world.document;
  return {
    opening,
    camera: startingCamera(world),
    cameraName: startingCameraName(world),
    lenses: Object.entries(world.document.cameras ?? {}).flatMap(([camera, { lens }]) =>
      lens ? [{ ...lens, camera }] : [],
    ),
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
    document.cameras,
  ];
}
