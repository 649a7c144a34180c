/** The frame's features, in the order of their passes. */
import { ao } from './ao/ao';
import { bloom } from './bloom/bloom';
import { exposure } from './exposure/exposure';
import { decals } from './faces/decals';
import { views } from './faces/faces';
import type { Feature } from './feature';
import { fog } from './fog/fog';
import { glass } from './glass/glass';
import { indirect, probeBalls } from './indirect/indirect';
import { lights } from './lighting/lights';
import { shading } from './lighting/shading';
import { materials } from './materials/materials';
import { paints } from './paint/paints';
import { reference } from './reference/reference';
import { shadows } from './shadow/shadows';
import { backdrop, sky } from './sky/sky';
import { temporal } from './temporal/temporal';
import { toon } from './toon/toon';
import { tiers } from './views/tiers';

export const FEATURES: readonly Feature[] = [
  sky,
  lights,

  shadows,
  indirect,

  ao,

  materials,
  paints,
  decals,

  toon,

  shading,
  reference,
  backdrop,
  probeBalls,
  views,
  tiers,

  fog,
  glass,

  exposure,

  temporal,

  bloom,
];
