/** The live switches of the frame's features. */
import type { Command } from '../command';
import { switchCommand } from './switch';

export const lookCommands: readonly Command[] = [
  switchCommand('shadows', 'shadows'),

  switchCommand('temporal', 'the temporal resolve'),
];
