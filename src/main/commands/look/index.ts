/** The live switches of the frame's features. */
import type { Command } from '../command';
import { aoCommand } from './ao';
import { exposureCommands } from './exposure';
import { fogCommand } from './fog';
import { indirectCommands } from './indirect';
import { lightsCommand } from './lights';
import { materialCommands } from './materials';
import { shadowsCommand } from './shadows';
import { skyCommands } from './sky';
import { switchCommand } from './switch';
import { temporalCommands } from './temporal';
import { toonCommand } from './toon';

export const lookCommands: readonly Command[] = [
  ...skyCommands,
  fogCommand,

  shadowsCommand,
  lightsCommand,
  ...indirectCommands,
  aoCommand,
  toonCommand,

  ...materialCommands,
  switchCommand('paints', 'paints'),
  switchCommand('glass', 'glass, which is otherwise drawn as if opaque,'),

  ...temporalCommands,

  ...exposureCommands,
];
