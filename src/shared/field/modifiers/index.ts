import type { ModifierDefinition } from '../definition';
import { bend } from './bend';
import { cells } from './cells';
import { dilate } from './dilate';
import { displace } from './displace';
import { elongate } from './elongate';
import { endless } from './endless';
import { hollow } from './hollow';
import { jitter } from './jitter';
import { logspherical } from './logspherical';
import { mirror } from './mirror';
import { onion } from './onion';
import { radial } from './radial';
import { repeat } from './repeat';
import { taper } from './taper';
import { twist } from './twist';
import { wallpaper } from './wallpaper';
import { warp } from './warp';

export const MODIFIERS: readonly ModifierDefinition[] = [
  mirror,
  repeat,
  radial,
  jitter,
  endless,
  wallpaper,
  logspherical,
  twist,
  bend,
  taper,
  elongate,
  warp,
  displace,
  cells,
  onion,
  hollow,
  dilate,
];
