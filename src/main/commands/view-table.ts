/** The commands that act on a view. */
import { cameraCommands } from './camera';
import type { Command } from './command';
import { pictureCommands } from './picture';

export const viewCommands: readonly Command[] = [...pictureCommands, ...cameraCommands];
