/** Blends do not cross bake groups, so what is sculpted on a group's surface must go into it. */
import type { KeyPath } from '../../../shared/document/fault';
import { frameOf, reframing } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { entryAt, isLocked, lineageOf } from '../../../shared/document/written';
import { IDENTITY } from '../../../shared/geometry/affine';
import type { Op } from '../../../shared/protocol/edits';
import { rounded } from '../../../shared/wording';
import { meanScale } from '../space';

/** The shape within a group that stands where it stood, under its name. */
function asGroup(entry: JsonObject): JsonObject {
  const { id, name, folder, bake, position, rotation, scale, ...shape } = entry;
  const label = name ?? (id === undefined ? entry.shape : undefined);
  return { id, name: label, folder, bake, position, rotation, scale, shapes: [shape] };
}

/**
 * Ops that end the list of the bake group around a shape with a node, and that node's path. Nothing if
 * there is no such group, if it is locked, or if its uneven scale would skew the node.
 * @param node In the creation's frame.
 */
export function appendingToBakeGroup(
  document: JsonObject,
  shape: KeyPath,
  node: JsonObject,
): { ops: Op[]; path: KeyPath } | undefined {
  const owner = lineageOf(document, shape).find((path) => entryAt(document, path)!.bake);
  if (!owner || isLocked(document, owner)) return undefined;
  const entry = entryAt(document, owner)!;
  const group = entry.shapes ? entry : asGroup(entry);
  const path = [...owner, 'shapes', (group.shapes as unknown[]).length];
  const frame = frameOf(document, owner);
  const reframed = reframing(path, node, IDENTITY, frame);
  if (!reframed) return undefined;
  const smooth = node.smooth && rounded((node.smooth as number) / meanScale(frame), 2);
  const grouped: Op[] = group === entry ? [] : [{ op: 'set', path: owner, value: group }];
  return {
    ops: [...grouped, { op: 'insert', path, value: { ...node, smooth } }, ...reframed],
    path,
  };
}
