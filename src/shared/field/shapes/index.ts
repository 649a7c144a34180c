import type { ShapeDefinition } from '../definition';
import { box } from './box';
import { capsule } from './capsule';
import { cone } from './cone';
import { cylinder } from './cylinder';
import { ellipsoid } from './ellipsoid';
import { extrude } from './extrude';
import { SHAPES_FROM_FILES } from './from-files';
import { gyroid } from './gyroid';
import { lens } from './lens';
import { path } from './path';
import { plane } from './plane';
import { prism } from './prism';
import { revolve } from './revolve';
import { roundCone } from './round-cone';
import { sphere } from './sphere';
import { stairs } from './stairs';
import { star } from './star';
import { superellipsoid } from './superellipsoid';
import { thread } from './thread';
import { torus } from './torus';
import { trapezoid } from './trapezoid';
import { wedge } from './wedge';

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
  roundCone,
  prism,
  star,
  trapezoid,
  wedge,
  stairs,
  lens,
  superellipsoid,
  gyroid,
  thread,
  ...SHAPES_FROM_FILES,
];
