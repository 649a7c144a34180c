/**
 * How the surface passes through one cell: which of its crossed edges belong to the same sheet.
 *
 * Corner c lies at bit i of c along axis i. Edge `4·axis + u + 2·v` runs along `axis`, at u and v
 * along the next two axes in cyclic order. Face `2·axis + side` is at `side` along `axis`.
 */

const NEXT_AXIS = [1, 2, 0] as const;
const LAST_AXIS = [2, 0, 1] as const;

/** The corner at which each edge starts. */
export const EDGE_START = Uint8Array.from({ length: 12 }, (_, edge) => {
  const axis = edge >> 2;
  return ((edge & 1) << NEXT_AXIS[axis]) | (((edge >> 1) & 1) << LAST_AXIS[axis]);
});

/** Each face's corners, in order around it. The two sides of an axis list theirs alike. */
const FACE_CORNERS = Array.from({ length: 6 }, (_, face) => {
  const axis = face >> 1;
  const [base, u, v] = [(face & 1) << axis, 1 << NEXT_AXIS[axis], 1 << LAST_AXIS[axis]];
  return [base, base | u, base | u | v, base | v];
});

function edgeBetween(a: number, b: number): number {
  const axis = Math.log2(a ^ b);
  return EDGE_START.findIndex((start, edge) => edge >> 2 === axis && start === (a & b));
}

/** For each set of inside corners, a bit for each face whose corners alternate. */
export const AMBIGUOUS_FACES = Uint8Array.from({ length: 256 }, (_, inside) =>
  FACE_CORNERS.reduce((mask, corners, face) => {
    const [a, b, c, d] = corners.map((corner) => (inside >> corner) & 1);
    return a === c && b === d && a !== b ? mask | (1 << face) : mask;
  }, 0),
);

export interface CellTopology {
  /** The edges of each sheet, ascending. */
  readonly sheets: readonly Uint8Array[];
  /** A bit for each ambiguous face that one sheet crosses twice. */
  readonly doubledFaces: number;
  /** At `12·face + edge`, on an ambiguous face: the edge at the other end of the sheet's border. */
  readonly partner: Int8Array;
  /** Likewise: which of the face's four corners that border cuts off. */
  readonly cutCorner: Int8Array;
}

const known = new Array<CellTopology | undefined>(256 * 64).fill(undefined);

/** @param solidCentres A bit for each ambiguous face whose centre is inside. */
export function topologyOf(inside: number, solidCentres: number): CellTopology {
  return (known[inside + 256 * solidCentres] ??= connect(inside, solidCentres));
}

function connect(inside: number, solidCentres: number): CellTopology {
  let sheetOf = Array.from({ length: 12 }, (_, edge) => edge);
  const crossed = new Set<number>();
  const join = (a: number, b: number): void => {
    const [kept, lost] = [sheetOf[a], sheetOf[b]];
    sheetOf = sheetOf.map((sheet) => (sheet === lost ? kept : sheet));
    crossed.add(a).add(b);
  };
  const partner = new Int8Array(72).fill(-1);
  const cutCorner = new Int8Array(72).fill(-1);
  const ambiguous: [face: number, edges: number[]][] = [];

  FACE_CORNERS.forEach((corners, face) => {
    const solid = corners.map((corner) => (inside >> corner) & 1);
    const edges = corners.map((corner, i) => edgeBetween(corner, corners[(i + 1) % 4]));
    const crossing = edges.filter((_, i) => solid[i] !== solid[(i + 1) % 4]);
    if (crossing.length === 2) join(crossing[0], crossing[1]);
    if (crossing.length < 4) return;
    ambiguous.push([face, edges]);
    for (let corner = 0; corner < 4; corner++) {
      if (solid[corner] === ((solidCentres >> face) & 1)) continue;
      const [before, after] = [edges[(corner + 3) % 4], edges[corner]];
      join(before, after);
      partner[12 * face + before] = after;
      partner[12 * face + after] = before;
      cutCorner[12 * face + before] = cutCorner[12 * face + after] = corner;
    }
  });

  const edges = [...crossed].sort((a, b) => a - b);
  const sheets = [...new Set(edges.map((edge) => sheetOf[edge]))].map((sheet) =>
    Uint8Array.from(edges.filter((edge) => sheetOf[edge] === sheet)),
  );
  const doubledFaces = ambiguous
    .filter(([, around]) => around.every((edge) => sheetOf[edge] === sheetOf[around[0]]))
    .reduce((mask, [face]) => mask | (1 << face), 0);
  return { sheets, doubledFaces, partner, cutCorner };
}
