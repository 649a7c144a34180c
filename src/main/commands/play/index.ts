import type { Command } from '../command';
import { inputCommand } from './input';
import { rateCommands } from './rate';
import { recordCommands } from './record';
import { seatCommands } from './seats';
import { startCommands } from './start';
import { stateCommands } from './state';

export const playCommands: readonly Command[] = [
  ...startCommands,
  ...seatCommands,
  inputCommand,
  ...rateCommands,
  ...stateCommands,
  ...recordCommands,
];
