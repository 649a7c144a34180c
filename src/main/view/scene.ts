import { DEFAULT_RENDER } from '../../shared/document/look/render';
import { type Riding, RIDING_LISTS } from '../../shared/document/motion/riding';
import { FACE_RECORDS } from '../../shared/document/views/references';
import type { Placed } from '../../shared/document/placements';
import type { Pose } from '../../shared/geometry/pose';
import { lightsInWorld } from '../../shared/motion/fixtures';
import type { Scene } from '../../shared/protocol/messages';
import { type SceneViews, VIEW_SECTIONS } from '../../shared/protocol/views';
import { poseOfCamera } from '../../shared/views/camera-motion';
import type { OpenWorld } from '../open-world';

function startingCameraName({ document: { cameras = {} } }: OpenWorld): string | undefined {
  return 'main' in cameras ? 'main' : Object.keys(cameras)[0];
}

export function startingCamera(world: OpenWorld): Pose | undefined {
  const name = startingCameraName(world);
  return name === undefined ? undefined : poseOfCamera(world.document.cameras![name], 0);
}

/** The visible placements that anything rides, that an opening can lead to a place on, or that a camera follows. */
function carriersOf({ document, placed }: OpenWorld): Placed[] {
  const riders = [...RIDING_LISTS, ...FACE_RECORDS, 'spawns' as const, 'empties' as const].flatMap(
    (key) => Object.values((document[key] ?? {}) as Record<string, Riding>),
  );
  const followed = Object.values(document.cameras ?? {}).flatMap(({ move }) =>
    move?.type === 'follow' ? (move.placement ?? []) : [],
  );
  const ids = new Set([...riders.flatMap(({ parent }) => parent ?? []), ...followed]);
  return ids.size > 0 ? placed.filter(({ id }) => ids.has(id)) : [];
}

/** What a view needs of a world, apart from its meshes and placements. */
export function sceneOf(world: OpenWorld, opening: number, links: SceneViews['links'] = {}): Scene {
  const { materials = {}, lights = [], sky, render = DEFAULT_RENDER } = world.document;
  const carriers = carriersOf(world).map(({ id, entry, toWorld }) => ({
    id,
    creation: entry.creation,
    toWorld,
  }));
  const frames = new Map(carriers.map(({ id, toWorld }) => [id, toWorld]));
  return {
    opening,
    camera: startingCamera(world),
    cameraName: startingCameraName(world),
    lenses: Object.entries(world.document.cameras ?? {}).flatMap(([camera, { lens }]) =>
      lens ? [{ ...lens, camera }] : [],
    ),
    materials: Object.entries(materials).map(([name, material]) => ({ ...material, name })),
    lights: lightsInWorld(lights, (parent) => frames.get(parent)),
    sky,
    fog: world.document.fog,
    fogVolumes: world.document.fogVolumes,
    paints: world.document.paints,
    carriers,
    render,
    views: { ...Object.fromEntries(VIEW_SECTIONS.map((key) => [key, world.document[key]])), links },
  };
}

/** All that `sceneOf` reads after a world has been opened. An edit keeps the identity of what it leaves alone. */
export function causesOfScene(world: OpenWorld, opening: number): unknown[] {
  const { document } = world;
  return [
    opening,
    document.materials,
    document.lights,
    document.sky,
    document.fog,
    document.fogVolumes,
    document.render,
    ...VIEW_SECTIONS.map((key) => document[key]),
    document.paints,
    ...carriersOf(world),
  ];
}
