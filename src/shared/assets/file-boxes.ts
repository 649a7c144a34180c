/** A page reads no files, so the host tells it where the shapes that are made from them lie. */
import type { Creation } from '../document/schema';
import { named, SHAPES } from '../field/registry';
import type { Box } from '../geometry/box';
import { heldDigests } from './digests';
import { type FileNode, fileNodesOf } from './file-nodes';

/** In each node's own frame, by `boxKeyOf`. */
export type FileBoxes = Readonly<Record<string, Box>>;

/** The same for a node as it is parsed and as the host supplies it, wherever it is moved. */
export function boxKeyOf(node: FileNode): string {
  const { parameters } = named(SHAPES, 'shape', node.shape);
  return JSON.stringify([node.shape, ...Object.keys(parameters).map((key) => node[key])]);
}

const known = new WeakMap<FileNode, [string, Box][]>();

function entryOf(node: FileNode): [string, Box][] {
  if (!heldDigests.has(node.digest ?? '')) return [];
  if (!known.has(node)) {
    const shape = named(SHAPES, 'shape', node.shape);
    const bounds = shape.bounds({ ...node, ...shape.supplied!(node) }, 0);
    known.set(node, bounds.state === 'bounded' ? [[boxKeyOf(node), bounds.box]] : []);
  }
  return known.get(node)!;
}

/** Of those that are digested. */
export function fileBoxesOf(creations: readonly Creation[]): FileBoxes {
  return Object.fromEntries(creations.flatMap(fileNodesOf).flatMap(entryOf));
}
