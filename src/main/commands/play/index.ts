import type { Command } from '../command';
import { inputCommand } from './input';
import { rateCommands } from './rate';
import { recordCommands } from './record';
import { startCommands } from './start';
import { stateCommands } from './state';

export const playCommands: readonly Command[] = [
  ...startCommands,
  inputCommand,
  ...rateCommands,
  ...stateCommands,
  ...recordCommands,
];
