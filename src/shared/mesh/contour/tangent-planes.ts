/** The damping of each pass. Directions that the planes fix much more weakly than this stay put. */
const DAMPING = 0.01;
const PASSES = 5;

/** The surface's tangent planes at the crossings of one sheet, in cells from the cell's corner. */
export class TangentPlanes {
  count = 0;
  readonly points = new Float64Array(36);
  readonly normals = new Float64Array(36);
  /** After `summarize`: the mean point, and the mean normal at unit length. */
  readonly centre = new Float64Array(3);
  readonly normal = new Float64Array(3);
  /** After `summarize`: the cosine of the widest angle between two normals. */
  agreement = 0.5;

  summarize(): void {
    const { count, points, normals, centre, normal } = this;
    let agreement = 1;
    for (let axis = 0; axis < 3; axis++) {
      let point = 0;
      let direction = 0;
      for (let i = 0; i < count; i++) {
        point += points[3 * i + axis];
        direction += normals[3 * i + axis];
      }
      centre[axis] = point / count;
      normal[axis] = direction;
    }
    for (let i = 1; i < count; i++) {
      for (let j = 0; j < i; j++) agreement = Math.min(agreement, this.cosine(i, normals, j));
    }
    this.agreement = agreement;
    const size = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (let axis = 0; axis < 3; axis++)
      normal[axis] = size > 1e-6 ? normal[axis] / size : normals[axis];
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
