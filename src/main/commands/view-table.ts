/** The commands that act on a view. */
import { cameraCommands } from './camera';
import type { Command } from './command';
import { measureCommands } from './measure';
import { pictureCommands } from './picture';
import { sceneCommands } from './scene';
import { shaderCommands } from './shaders';
import { sliceCommands } from './slice';

export const viewCommands: readonly Command[] = [
  ...pictureCommands,
  ...cameraCommands,
  ...sceneCommands,
  ...sliceCommands,
  ...measureCommands,
  ...shaderCommands,
];
