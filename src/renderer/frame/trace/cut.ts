/** Which of a mesh's pieces rays meet: the coarsest that are as good as level 0. A flat wall is then a few triangles. */
import { type Box, enclosingAll } from '../../../shared/geometry/box';
import type { MeshNode, ShownMesh } from '../../../shared/protocol/messages';

/** The most error that a traced piece may have: a share of its part's cell, and metres. */
const ALLOWED = { cells: 0.5, metres: 0.01 };

/** A mesh with more is allowed up to so many times that error. */
const LARGE = { triangles: 1_200_000, leniency: 8 };

export interface Cut {
  /** Light passes through glass, so none is of that. */
  readonly nodes: readonly MeshNode[];
  /** In its own metres: no less than any of their errors. */
  readonly tolerance: number;
}

function cutWithin({ nodes, parts }: ShownMesh, leniency: number): Cut {
  const allowed = parts.map(
    ({ cell }) => leniency * Math.min(ALLOWED.cells * cell, ALLOWED.metres),
  );
  const willDo = (node: MeshNode | undefined): boolean =>
    node !== undefined && (node.level === 0 || node.error <= allowed[node.part]);
  const isTraced = (node: MeshNode): boolean =>
    parts[node.part].glass === undefined && node.triangles > 0;
  return {
    nodes: nodes.filter((node) => isTraced(node) && willDo(node) && !willDo(nodes[node.parent!])),
    tolerance: Math.max(...allowed),
  };
}

export function cutOf(mesh: ShownMesh): Cut {
  for (let leniency = 1; ; leniency *= 2) {
    const cut = cutWithin(mesh, leniency);
    const triangles = cut.nodes.reduce((sum, node) => sum + node.triangles, 0);
    if (triangles <= LARGE.triangles || leniency >= LARGE.leniency) return cut;
  }
}

/** Around the pieces of level 0 that only one of two versions has. */
export function changeBetween(
  before: ShownMesh | undefined,
  after: ShownMesh | undefined,
): Box | undefined {
  if (before === after) return undefined;
  const keyOf = ({ piece, part }: MeshNode, { parts }: ShownMesh): string =>
    `${piece} ${parts[part].glass}`;
  const changed = new Map<string, Box>();
  for (const mesh of [before, after]) {
    for (const node of mesh?.nodes ?? []) {
      if (node.level === 0 && !changed.delete(keyOf(node, mesh!)))
        changed.set(keyOf(node, mesh!), node.bounds);
    }
  }
  return enclosingAll([...changed.values()]);
}
