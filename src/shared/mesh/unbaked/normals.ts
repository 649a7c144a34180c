import type { Triangles } from '../../assets/meshes/triangles';

/** Faces that meet at more than 30° are shaded apart. */
const CREASE = Math.cos(Math.PI / 6);

/** Around a point with more faces, comparing every pair would cost too much, and each keeps its own normal. */
const MOST_AROUND = 256;

/** Gives the normal of each corner, on the side to which its triangle winds. */
export class CornerNormals {
  /** Three for each triangle: of unit length, or zero if it has no area. */
  private readonly faces: Float32Array;
  /** For each corner, in radians. Weighed by these, a normal does not depend on how faces are divided. */
  private readonly angles: Float32Array;
  /** The corners at point p are `corners[starts[p]]` up to `corners[starts[p + 1]]`. */
  private readonly starts: Uint32Array;
  private readonly corners: Uint32Array;

  /** @param mesh Its corners at one position share a vertex. */
  constructor(private readonly mesh: Triangles) {
    const { positions: p, indices } = mesh;
    this.faces = new Float32Array(indices.length);
    this.angles = new Float32Array(indices.length);
    const starts = (this.starts = new Uint32Array(p.length / 3 + 1));
    for (let i = 0; i < indices.length; i++) {
      const first = i - (i % 3);
      const a = 3 * indices[i];
      const b = 3 * indices[first + ((i + 1) % 3)];
      const c = 3 * indices[first + ((i + 2) % 3)];
      const [ux, uy, uz] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
      const [vx, vy, vz] = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
      const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
      const area = Math.sqrt(x * x + y * y + z * z);
      this.angles[i] = Math.atan2(area, ux * vx + uy * vy + uz * vz);
      if (i === first && area > 0) this.faces.set([x / area, y / area, z / area], i);
      starts[indices[i]]++;
    }
    for (let point = 1; point < starts.length; point++) starts[point] += starts[point - 1];
    this.corners = new Uint32Array(indices.length);
    for (let i = 0; i < indices.length; i++) this.corners[--starts[indices[i]]] = i;
  }

  /** Writes three numbers. Corners that are smoothed together get the same bits. */
  write(corner: number, into: Float32Array, at: number): void {
    const { faces, angles, starts, corners } = this;
    const [own, point] = [corner - (corner % 3), this.mesh.indices[corner]];
    const isCrowded = starts[point + 1] - starts[point] > MOST_AROUND;
    let [x, y, z] = isCrowded ? faces.subarray(own, own + 3) : [0, 0, 0];
    for (let i = starts[point]; i < starts[point + 1] && !isCrowded; i++) {
      const face = corners[i] - (corners[i] % 3);
      const cosine =
        faces[own] * faces[face] +
        faces[own + 1] * faces[face + 1] +
        faces[own + 2] * faces[face + 2];
      if (Math.abs(cosine) < CREASE) continue;
      // A neighbour may wind the other way.
      const weight = Math.sign(cosine) * angles[corners[i]];
      x += weight * faces[face];
      y += weight * faces[face + 1];
      z += weight * faces[face + 2];
    }
    const size = Math.sqrt(x * x + y * y + z * z);
    into[at] = size > 0 ? x / size : 0;
    into[at + 1] = size > 0 ? y / size : 1;
    into[at + 2] = size > 0 ? z / size : 0;
  }
}
