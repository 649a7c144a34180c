/** The ops that give a creation slots, skins, clips and colliders, fitted to what is selected. */
import type { KeyPath } from '../../../shared/document/fault';
import { frameOf, neat, transformOf } from '../../../shared/document/frames';
import { freeName } from '../../../shared/document/fresh-name';
import type { JsonObject } from '../../../shared/document/json';
import { pathOfNode } from '../../../shared/document/selection';
import {
  entryAt,
  keyOps,
  lineageOf,
  placementPathOf,
  withoutDescendants,
} from '../../../shared/document/written';
import { affineOf, compose, scaleOf } from '../../../shared/geometry/affine';
import { type Box, centreOf, sizeOf } from '../../../shared/geometry/box';
import { ORIGIN, perAxis, type Vector } from '../../../shared/geometry/vector';
import type { Op } from '../../../shared/protocol/edits';
import { rounded } from '../../../shared/wording';
import type { Work } from '../bench';
import type { Copy } from '../scene/entered';
import { mapWires } from '../scene/shape-wires';
import { boxAround, parsedNode, wiresOf } from '../scene/wires';
import { unlessZero } from '../space';

export interface Adding {
  readonly ops: readonly Op[];
  /** Of what is to be chosen then. */
  readonly made: readonly KeyPath[];
}

const short = (vector: Vector): Vector => perAxis((i) => neat(rounded(vector[i], 4)));

function selectedIn({ document, selection }: Work, creation: string): KeyPath[] {
  return withoutDescendants(
    document,
    selection.nodes.filter((node) => node.creation === creation).map(pathOfNode),
  );
}

/** In the creation's frame. */
function boxOfNodes(document: JsonObject, paths: readonly KeyPath[]): Box | undefined {
  return boxAround(
    paths.flatMap((path) => mapWires(frameOf(document, path), wiresOf(entryAt(document, path)!))),
  );
}

function slotAround(document: JsonObject, path: KeyPath): unknown {
  return lineageOf(document, path)
    .map((each) => entryAt(document, each)!.slot)
    .find((slot) => slot !== undefined);
}

function named(document: JsonObject, record: KeyPath, stem: string, value: JsonObject): Adding {
  const entries = entryAt(document, record);
  const path = [...record, freeName(stem, new Set(Object.keys(entries ?? {})))];
  return {
    ops: [
      ...(entries ? [] : [{ op: 'set', path: record, value: {} } as const]),
      { op: 'insert', path, value },
    ],
    made: [path],
  };
}

/**
 * The selected nodes ride it, and it turns about their middle.
 * @param parent The slot that it hangs from, if they ride none so far.
 */
export function newSlot(work: Work, creation: string, parent?: string): Adding {
  const { document } = work;
  const nodes = selectedIn(work, creation);
  const box = boxOfNodes(document, nodes);
  const first = nodes.length > 0 ? entryAt(document, nodes[0])! : {};
  const value = {
    parent: (nodes.length > 0 ? slotAround(document, nodes[0]) : undefined) ?? parent,
    pivot: unlessZero(box ? short(centreOf(box)) : ORIGIN),
  };
  const { ops, made } = named(
    document,
    ['creations', creation, 'slots'],
    (first.name ?? first.id ?? 'slot') as string,
    value,
  );
  const riding = nodes.flatMap((path) =>
    keyOps(path, entryAt(document, path), { slot: made[0].at(-1) }),
  );
  return { ops: [...ops, ...riding], made };
}

/** The placement plays it, unless it has another. */
export function newClip({ document }: Work, { id, creation }: Copy): Adding {
  const { ops, made } = named(document, ['creations', creation, 'clips'], 'clip', {});
  const path = placementPathOf(document, id)!;
  const entry = entryAt(document, path)!;
  const motion = { clip: made[0].at(-1), ...(entry.motion as object | undefined) };
  return { ops: [...keyOps(path, entry, { motion }), ...ops], made };
}

/** As a share of a skin's thinnest side. */
const SKIN_WIDTH = 0.5;

/** Of one group. */
export function skinKeys(document: JsonObject, group: KeyPath): JsonObject {
  const box = boxOfNodes(document, [group]);
  return {
    skin: box ? { width: rounded(SKIN_WIDTH * Math.min(...sizeOf(box)), 2) || undefined } : {},
  };
}

function boxCollider(box: Box): JsonObject {
  return { shape: 'box', size: short(sizeOf(box)), position: unlessZero(short(centreOf(box))) };
}

/** A sphere, a capsule or a box as it is. Anything else gets the box around it, turned with it. */
function colliderFor(document: JsonObject, path: KeyPath): JsonObject | undefined {
  const entry = entryAt(document, path)!;
  const own = boxAround(wiresOf(entry));
  if (!own) return undefined;
  const placed = transformOf(
    compose(frameOf(document, path), affineOf({ position: centreOf(own) })),
    {},
  );
  const slot = slotAround(document, path);
  if (!placed) return { ...boxCollider(boxOfNodes(document, [path])!), slot };
  const factors = scaleOf(placed).map(Math.abs);
  const where = {
    position: unlessZero(placed.position),
    rotation: unlessZero(placed.rotation as Vector),
    slot,
  };
  const { shape, radius, length, round, modifiers } = parsedNode(entry) as JsonObject;
  const times = (value: unknown): number | undefined =>
    value === undefined ? undefined : neat((value as number) * Math.min(...factors));
  const isExact = !(modifiers as unknown[] | undefined)?.length;
  if (isExact && new Set(factors).size === 1 && (shape === 'sphere' || shape === 'capsule'))
    return { shape, radius: times(radius), length: times(length), ...where };
  const size = short(perAxis((i) => sizeOf(own)[i] * factors[i]));
  return {
    shape: 'box',
    size,
    round: (isExact && shape === 'box' && times(round)) || undefined,
    ...where,
  };
}

/** One for each selected node, or else one around the whole creation. */
export function newColliders(work: Work, creation: string, bounds: Box | undefined): Adding {
  const { document } = work;
  const fitted = selectedIn(work, creation).flatMap((path) => colliderFor(document, path) ?? []);
  const values =
    fitted.length > 0 ? fitted : [bounds ? boxCollider(bounds) : { shape: 'sphere', radius: 0.5 }];
  const list = ['creations', creation, 'colliders'];
  const length = entryAt(document, list)?.length as number | undefined;
  const inserts = values.map((value, i): Op => ({
    op: 'insert',
    path: [...list, (length ?? 0) + i],
    value,
  }));
  return {
    ops: [
      ...(length === undefined ? [{ op: 'set', path: list, value: [] } as const] : []),
      ...inserts,
    ],
    made: inserts.map(({ path }) => path),
  };
}
