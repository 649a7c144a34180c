/** The size and the volume of placements and nodes. */
import { frameOf } from '../../shared/document/frames';
import { valueAt } from '../../shared/document/json';
import type { NodeEntry } from '../../shared/document/node-schema';
import { nodeAddressOf, pathOfNode } from '../../shared/document/selection';
import { type Affine, compose, determinant, IDENTITY } from '../../shared/geometry/affine';
import { type Box, enclosingAll, mapBox, sizeOf } from '../../shared/geometry/box';
import { magnitude, perAxis, type Vector } from '../../shared/geometry/vector';
import type { Mesh } from '../../shared/mesh/chunk';
import type { NodeAddress, Selection } from '../../shared/protocol/edits';
import type { Measurement } from '../../shared/protocol/queries';
import type { Bake } from '../bake/bake';
import { partsOf } from '../bake/parts';
import type { Host } from '../host';
import { boundsOfSolids } from './solids';

interface Part {
  readonly box: Box;
  readonly toWorld: Affine;
}

/** Of the cones from the origin to its triangles. Over a closed surface they add up to its volume. */
function signedVolume({ positions: p, indices }: Mesh): number {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    sum +=
      p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]) +
      p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]) +
      p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c]);
  }
  return sum / 6;
}

const volumes = new WeakMap<Bake, number>();

/** NaN until the bake has ended well. */
function volumeOf(bake: Bake): number {
  if (bake.state !== 'baked') return NaN;
  const volume =
    volumes.get(bake) ?? bake.chunks.reduce((sum, chunk) => sum + signedVolume(chunk), 0);
  volumes.set(bake, volume);
  return volume;
}

function sizeAround(parts: readonly Part[]): Vector | null {
  if (parts.length === 1) {
    const [{ box, toWorld }] = parts;
    return perAxis((i) => sizeOf(box)[i] * magnitude([toWorld.x, toWorld.y, toWorld.z][i]));
  }
  const all = enclosingAll(parts.map(({ box, toWorld }) => mapBox(toWorld, box)));
  return all ? sizeOf(all) : null;
}

function partOfNode({ world, edited }: Host, address: NodeAddress, outer: Affine): Part[] {
  const path = pathOfNode(address);
  const node = valueAt(world.document, path) as NodeEntry | undefined;
  if (!node || !nodeAddressOf(path)) return [];
  const unplaced = { position: undefined, rotation: undefined, scale: undefined };
  const alone = { ...node, ...unplaced, blend: 'union', hidden: false };
  const box = boundsOfSolids({ cell: 1, shapes: [alone] });
  return box ? [{ box, toWorld: compose(outer, frameOf(edited.written, path)) }] : [];
}

/** Where placements or bake groups overlap, each counts its own volume. */
export function measure(host: Host, subject: Selection, placement?: number): Measurement {
  const { world, bakery } = host;
  if (subject.placements.length === 0) {
    const outer = world.placed.find(({ id }) => id === placement)?.toWorld ?? IDENTITY;
    const parts = subject.nodes.flatMap((node) => partOfNode(host, node, outer));
    return { size: sizeAround(parts), volume: null };
  }
  const ids = new Set(subject.placements);
  const parts: Part[] = [];
  let volume = 0;
  for (const { id, entry, toWorld } of world.placed) {
    if (!ids.has(id)) continue;
    const solids = partsOf(bakery.bakes, entry.creation);
    const box = enclosingAll(solids.flatMap(({ key }) => bakery.shown(key)?.bounds ?? []));
    if (box) parts.push({ box, toWorld });
    for (const { bake } of solids) volume += volumeOf(bake) * Math.abs(determinant(toWorld));
  }
  return { size: sizeAround(parts), volume: volume > 0 ? volume : null };
}
