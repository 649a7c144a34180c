/** The commands that act on a view. */
import { cameraCommands } from './camera';
import type { Command } from './command';
import { lookCommands } from './look';
import { measureCommands } from './measure';
import { pictureCommands } from './picture';
import { sceneCommands } from './scene';
import { shaderCommands } from './shaders';
import { sliceCommands } from './slice';
import { timeCommand } from './time';

export const viewCommands: readonly Command[] = [
  ...pictureCommands,
  ...lookCommands,
  ...cameraCommands,
  ...sceneCommands,
  timeCommand,
  ...sliceCommands,
  ...measureCommands,
  ...shaderCommands,
];
