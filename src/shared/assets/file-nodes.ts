/** Finds the nodes of a creation that are made from files. */
import { isGroup, type NodeEntry, type ShapeEntry } from '../document/node-schema';
import { SHAPES_FROM_FILES } from '../field/shapes/from-files';
import type { FileUse, Supplied } from '../field/shapes/from-files/file-shape';

export type FileNode = ShapeEntry & Supplied;

const USES = new Map(SHAPES_FROM_FILES.map(({ name, file }) => [name, file]));

export function fileUseOf(node: NodeEntry): FileUse | undefined {
  return isGroup(node) ? undefined : USES.get(node.shape);
}

/** As the world has it. A text in the bundled font names none. */
export function fileNameOf(node: FileNode): string | undefined {
  return node[fileUseOf(node)!.key] as string | undefined;
}

interface Owner {
  readonly shapes: readonly NodeEntry[];
}

const known = new WeakMap<Owner, readonly FileNode[]>();

/** Of a creation or a group, hidden ones too. */
export function fileNodesOf(owner: Owner): readonly FileNode[] {
  if (!known.has(owner)) {
    const nodes: FileNode[] = [];
    for (const node of owner.shapes) {
      if (isGroup(node)) for (const inner of fileNodesOf(node)) nodes.push(inner);
      else if (USES.has(node.shape)) nodes.push(node);
    }
    known.set(owner, nodes);
  }
  return known.get(owner)!;
}

/** The keys of the digests that it needs. */
export function digestKeysOf(owner: Owner): string[] {
  return [...new Set(fileNodesOf(owner).flatMap(({ digest }) => digest ?? []))];
}

/** Whatever `change` leaves as it is keeps its identity. */
export function withFileNodes<Whole extends Owner>(
  owner: Whole,
  change: (node: FileNode) => FileNode,
): Whole {
  if (fileNodesOf(owner).length === 0) return owner;
  const shapes = owner.shapes.map((node) => {
    if (isGroup(node)) return withFileNodes(node, change);
    return USES.has(node.shape) ? change(node) : node;
  });
  return shapes.every((node, i) => node === owner.shapes[i]) ? owner : { ...owner, shapes };
}
