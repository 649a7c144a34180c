import type { BrickCells } from './brick-cells';
import { EDGE_START } from './cell-topology';
import type { Crossings } from './crossings';

export function cosineOf(degrees: number): number {
  return Math.cos((degrees * Math.PI) / 180);
}

/** The damping of each pass. Directions that the planes fix much more weakly than this stay put. */
const DAMPING = 0.01;
const PASSES = 5;

/** The surface's tangent planes at the crossings of one sheet, in cells from the cell's corner. */
export class TangentPlanes {
  count = 0;
  /** Which of the cell's edges each plane is from. */
  edges: Uint8Array = new Uint8Array();
  readonly points = new Float64Array(36);
  readonly normals = new Float64Array(36);
  /** The mean point, and the mean normal at unit length. */
  readonly centre = new Float64Array(3);
  readonly normal = new Float64Array(3);
  /** The cosine of the widest angle between two normals. */
  agreement = 0.5;

  constructor(
    private readonly cells: BrickCells,
    private readonly crossings: Crossings,
  ) {}

  read(cell: number, sheet: number): void {
    const { points, normals, centre, normal, cells, crossings } = this;
    const edges = (this.edges = cells.topology[cell].sheets[sheet]);
    const count = (this.count = edges.length);
    let sumX = 0,
      sumY = 0,
      sumZ = 0,
      outX = 0,
      outY = 0,
      outZ = 0;
    let agreement = 1;
    for (let i = 0; i < count; i++) {
      const edge = edges[i];
      const crossing = cells.crossing[12 * cell + edge];
      const along = crossings.along[crossing];
      const corner = EDGE_START[edge];
      sumX += points[3 * i] = edge < 4 ? along : corner & 1;
      sumY += points[3 * i + 1] = edge >> 2 === 1 ? along : (corner >> 1) & 1;
      sumZ += points[3 * i + 2] = edge >= 8 ? along : corner >> 2;
      const x = (normals[3 * i] = crossings.normals[3 * crossing]);
      const y = (normals[3 * i + 1] = crossings.normals[3 * crossing + 1]);
      const z = (normals[3 * i + 2] = crossings.normals[3 * crossing + 2]);
      outX += x;
      outY += y;
      outZ += z;
      for (let j = 0; j < 3 * i; j += 3) {
        const cosine = x * normals[j] + y * normals[j + 1] + z * normals[j + 2];
        if (cosine < agreement) agreement = cosine;
      }
    }
    this.agreement = agreement;
    centre[0] = sumX / count;
    centre[1] = sumY / count;
    centre[2] = sumZ / count;
    const inverse = 1 / Math.sqrt(outX * outX + outY * outY + outZ * outZ);
    normal[0] = outX * inverse;
    normal[1] = outY * inverse;
    normal[2] = outZ * inverse;
    // Normals that cancel have no mean.
    if (!(inverse < 1e6)) normal.set(normals.subarray(0, 3));
  }

  /** Between one plane's normal and the unit vector with this number. */
  cosine(plane: number, vectors: Float64Array, vector: number): number {
    const { normals } = this;
    const a = 3 * plane;
    const b = 3 * vector;
    return (
      normals[a] * vectors[b] + normals[a + 1] * vectors[b + 1] + normals[a + 2] * vectors[b + 2]
    );
  }

  /**
   * Writes the point nearest to all the planes, and of those the nearest to `centre`. A few damped
   * least-squares passes do what truncating small singular values does, without a decomposition.
   */
  meet(out: Float64Array, at: number): void {
    const { count, points, normals, centre } = this;
    let xx = DAMPING,
      yy = DAMPING,
      zz = DAMPING,
      xy = 0,
      xz = 0,
      yz = 0;
    let pullX = 0,
      pullY = 0,
      pullZ = 0;
    for (let i = 0; i < 3 * count; i += 3) {
      const x = normals[i],
        y = normals[i + 1],
        z = normals[i + 2];
      const offset =
        x * (points[i] - centre[0]) +
        y * (points[i + 1] - centre[1]) +
        z * (points[i + 2] - centre[2]);
      xx += x * x;
      yy += y * y;
      zz += z * z;
      xy += x * y;
      xz += x * z;
      yz += y * z;
      pullX += x * offset;
      pullY += y * offset;
      pullZ += z * offset;
    }
    // The inverse of the symmetric matrix, by cofactors.
    const cxx = yy * zz - yz * yz,
      cyy = xx * zz - xz * xz,
      czz = xx * yy - xy * xy;
    const cxy = xz * yz - xy * zz,
      cxz = xy * yz - xz * yy,
      cyz = xy * xz - xx * yz;
    const inverse = 1 / (xx * cxx + xy * cxy + xz * cxz);
    let moveX = 0,
      moveY = 0,
      moveZ = 0;
    for (let pass = 0; pass < PASSES; pass++) {
      const x = pullX + DAMPING * moveX,
        y = pullY + DAMPING * moveY,
        z = pullZ + DAMPING * moveZ;
      moveX = inverse * (cxx * x + cxy * y + cxz * z);
      moveY = inverse * (cxy * x + cyy * y + cyz * z);
      moveZ = inverse * (cxz * x + cyz * y + czz * z);
    }
    out[at] = centre[0] + moveX;
    out[at + 1] = centre[1] + moveY;
    out[at + 2] = centre[2] + moveZ;
  }
}
