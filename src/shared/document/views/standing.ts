/** Where a face stands as it is written, and how it changes its parent without moving. */
import { type Affine, IDENTITY, mapDirection } from '../../geometry/affine';
import {
  cross,
  magnitude,
  normalized,
  perAxis,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { type Rectangle, rectangleOf } from '../../views/faces';
import { rounded } from '../../wording';
import type { KeyPath } from '../fault';
import { anglesOf, directionWithin, frameOf, neat } from '../frames';
import type { JsonObject } from '../json';
import { entryAt, parentPathOf, placementPathOf } from '../written';
import { decalSchema, type Face, openingSchema, screenSchema } from './faces';
import { FACE_RECORDS } from './references';

const SCHEMAS = { screens: screenSchema, openings: openingSchema, decals: decalSchema };

const parsed = new WeakMap<object, Face>();

/** With its defaults. */
export function faceOf([section]: KeyPath, written: JsonObject): Face {
  if (!parsed.has(written))
    parsed.set(written, SCHEMAS[section as keyof typeof SCHEMAS].parse(written));
  return parsed.get(written)!;
}

/** The keys that put a face at a rectangle of the world. A parent that would skew it leaves it its normal. */
export function keysOfRectangle({ frame, half }: Rectangle, outer: Affine): JsonObject {
  const within = (direction: Vector): Vector => directionWithin(outer, direction);
  const z = normalized(within(frame.z));
  const x = normalized(cross(within(frame.y), z));
  const y = cross(z, x);
  const unlessZero = (parts: Vector): number[] | undefined =>
    parts.some(neat) ? parts.map(neat) : undefined;
  const angles = anglesOf({ ...IDENTITY, x, y, z });
  return {
    size: [x, y].map((axis, i) => rounded((2 * half[i]) / magnitude(mapDirection(outer, axis)), 9)),
    position: unlessZero(within(subtract(frame.origin, outer.origin))),
    rotation: unlessZero(perAxis((i) => Number(angles[i].toFixed(4)))),
  };
}

/** The keys that give a face another parent, or none. */
export function keysUnder(
  world: JsonObject,
  path: KeyPath,
  parent: number | undefined,
): JsonObject {
  const face = faceOf(path, entryAt(world, path)!);
  const rectangle = rectangleOf(face, frameOf(world, parentPathOf(world, path)));
  const outer = frameOf(world, parent === undefined ? undefined : placementPathOf(world, parent));
  return { ...keysOfRectangle(rectangle, outer), parent, slot: undefined };
}

export function facePathsIn(world: JsonObject): KeyPath[] {
  return FACE_RECORDS.flatMap((section) =>
    Object.keys(world[section] ?? {}).map((name) => [section, name]),
  );
}

/** Those whose parent is one of these. */
export function facesOn(world: JsonObject, parents: { has(id: number): boolean }): KeyPath[] {
  return facePathsIn(world).filter((path) => parents.has(entryAt(world, path)!.parent as number));
}
