/** The names of the files that a world uses, as it has them. */
import type { Creation, World } from '../document/schema';
import { everyFarWorldNameOf, viewFileNamesOf } from '../document/views/references';
import { fileNamesOf } from '../materials/maps';
import { fileNameOf, fileNodesOf } from './file-nodes';

export function shapeFileNamesOf(creations: readonly Creation[]): string[] {
  return creations.flatMap(fileNodesOf).flatMap((node) => fileNameOf(node) || []);
}

export function pictureFileNamesOf(world: World): string[] {
  return [...Object.values(world.materials ?? {}).flatMap(fileNamesOf), ...viewFileNamesOf(world)];
}

/** Those of hidden things too. */
export function allFileNamesOf(world: World): string[] {
  return [
    ...shapeFileNamesOf(Object.values(world.creations)),
    ...pictureFileNamesOf(world),
    ...everyFarWorldNameOf(world),
  ];
}
