import { normalOf, type Surface } from './surface';

/** The planes of a surface's triangles. */
export class Planes {
  /** Three for each triangle, of unit length; zero where it has no area. */
  readonly normals: Float32Array;
  readonly areas: Float32Array;

  constructor(readonly surface: Surface) {
    const normal = new Float64Array(3);
    const normals = (this.normals = new Float32Array(surface.indices.length));
    this.areas = new Float32Array(normals.length / 3);
    for (let triangle = 0; triangle < this.areas.length; triangle++) {
      this.areas[triangle] = normalOf(surface, triangle, normal);
      for (let axis = 0; axis < 3; axis++) normals[3 * triangle + axis] = normal[axis];
    }
  }

  /** Of a direction along a triangle's normal. */
  along(triangle: number, x: number, y: number, z: number): number {
    const { normals } = this;
    return (
      x * normals[3 * triangle] + y * normals[3 * triangle + 1] + z * normals[3 * triangle + 2]
    );
  }

  /** Of a point above a triangle's plane. */
  height(triangle: number, x: number, y: number, z: number): number {
    const { positions, indices } = this.surface;
    const at = 3 * indices[3 * triangle];
    return this.along(triangle, x - positions[at], y - positions[at + 1], z - positions[at + 2]);
  }

  /** Whether a point of a triangle's plane lies inside it, by more than a margin that may be negative. */
  holds(triangle: number, x: number, y: number, z: number, margin: number): boolean {
    const { positions: p, indices } = this.surface;
    for (let corner = 0; corner < 3; corner++) {
      const a = 3 * indices[3 * triangle + corner];
      const b = 3 * indices[3 * triangle + ((corner + 1) % 3)];
      const ux = p[b] - p[a],
        uy = p[b + 1] - p[a + 1],
        uz = p[b + 2] - p[a + 2];
      const vx = x - p[a],
        vy = y - p[a + 1],
        vz = z - p[a + 2];
      const inward = this.along(triangle, uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
      if (!(inward > margin * Math.sqrt(ux * ux + uy * uy + uz * uz))) return false;
    }
    return true;
  }
}
