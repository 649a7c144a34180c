import type { ShapeDefinition } from '../definition';
import { box } from './box';
import { capsule } from './capsule';
import { cone } from './cone';
import { cylinder } from './cylinder';
import { ellipsoid } from './ellipsoid';
import { extrude } from './extrude';
import { SHAPES_FROM_FILES } from './from-files';
import { path } from './path';
import { plane } from './plane';
import { revolve } from './revolve';
import { sphere } from './sphere';
import { torus } from './torus';

export const SHAPES: readonly ShapeDefinition[] = [
  sphere,
  box,
  cylinder,
  cone,
  capsule,
  torus,
  ellipsoid,
  plane,
  extrude,
  revolve,
  path,
  ...SHAPES_FROM_FILES,
];
