/** The field's vocabulary. The schema, the instruction set and the reference page follow from it. */
import { Refusal } from '../refusal';
import { quoted, suggestion } from '../wording';
import { intersect } from './blends/intersect';
import { paint } from './blends/paint';
import { subtract } from './blends/subtract';
import { union } from './blends/union';
import { xor } from './blends/xor';
import type {
  BlendDefinition,
  ModifierDefinition,
  SeamDefinition,
  ShapeDefinition,
} from './definition';
import { dilate } from './modifiers/dilate';
import { mirror } from './modifiers/mirror';
import { onion } from './modifiers/onion';
import { radial } from './modifiers/radial';
import { repeat } from './modifiers/repeat';
import { twist } from './modifiers/twist';
import { round } from './seams/round';
import { sharp } from './seams/sharp';
import { box } from './shapes/box';
import { capsule } from './shapes/capsule';
import { cone } from './shapes/cone';
import { cylinder } from './shapes/cylinder';
import { ellipsoid } from './shapes/ellipsoid';
import { extrude } from './shapes/extrude';
import { path } from './shapes/path';
import { plane } from './shapes/plane';
import { revolve } from './shapes/revolve';
import { sphere } from './shapes/sphere';
import { torus } from './shapes/torus';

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
];

export const MODIFIERS: readonly ModifierDefinition[] = [
  mirror,
  repeat,
  radial,
  twist,
  onion,
  dilate,
];

export const BLENDS: readonly BlendDefinition[] = [union, subtract, intersect, xor, paint];

export const SEAMS: readonly SeamDefinition[] = [sharp, round];

export function namesOf(definitions: readonly { name: string }[]): string[] {
  return definitions.map((definition) => definition.name);
}

/** Refuses a name that is not there. Nothing falls back to another definition. */
export function named<T extends { name: string }>(
  definitions: readonly T[],
  kind: string,
  name: string,
): T {
  const found = definitions.find((definition) => definition.name === name);
  if (found) return found;
  throw new Refusal(`unknown ${kind} ${quoted(name)}. ${suggestion(name, namesOf(definitions))}`);
}
