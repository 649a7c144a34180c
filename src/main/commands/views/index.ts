/** The commands for views within the view. */
import type { Command } from '../command';
import { switchCommand } from '../look/switch';
import { filmCommand } from './film';
import { layoutCommands } from './layouts';
import { pipelineCommands } from './pipelines';
import { standingCommands } from './standing';

export const subviewCommands: readonly Command[] = [
  ...layoutCommands,
  filmCommand,
  ...standingCommands,
  switchCommand('decals', 'decals'),
  ...pipelineCommands,
];
