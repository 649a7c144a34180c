/** The commands that act on a view. */
import { cameraCommands } from './camera';
import type { Command } from './command';
import { findingCommands } from './findings';
import { lookCommands } from './look';
import { measureCommands } from './measure';
import { pictureCommands } from './picture';
import { previewCommand } from './preview';
import { sceneCommands } from './scene';
import { shaderCommands } from './shaders';
import { sliceCommands } from './slice';
import { subviewCommands } from './views';

export const viewCommands: readonly Command[] = [
  ...pictureCommands,
  ...lookCommands,
  ...cameraCommands,
  ...subviewCommands,
  ...sceneCommands,
  previewCommand,
  ...sliceCommands,
  ...findingCommands,
  ...measureCommands,
  ...shaderCommands,
];
