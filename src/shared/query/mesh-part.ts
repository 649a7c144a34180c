/** One copy of an unbaked mesh. It has no inside, so its distance is that to its triangles, and never negative. */
import type { Triangles } from '../assets/meshes/triangles';
import { type Affine, inverse, mapDirection, mapPoint, normalTransform } from '../geometry/affine';
import { type Box, mapBox } from '../geometry/box';
import { squared } from '../geometry/portable';
import { pointAlong, type Ray, type Span } from '../geometry/ray';
import {
  add,
  clamp,
  cross,
  dot,
  magnitude,
  normalized,
  scaled,
  subtract,
  type Vector,
} from '../geometry/vector';
import { toTriangle } from '../mesh/triangle-tree';
import { extentOf, rayTreeOf } from '../mesh/unbaked/ray-tree';
import { FARTHEST, METRE, type SolidName, whole } from './answers';
import { rawBox } from './field-part';
import { type Near, type Part, type Probe, smallestScale } from './part';

/** A triangle's corners in the world, from the point in hand. */
const corners = new Float64Array(9);

/** The point of a triangle that is nearest to the origin. */
function footOn(triangle: readonly Vector[], face: Vector): Vector {
  const sides = triangle.map((from, i) => ({ from, along: subtract(triangle[(i + 1) % 3], from) }));
  if (sides.every(({ from, along }) => dot(cross(from, along), face) > 0))
    return scaled(face, dot(face, triangle[0]));
  return sides
    .map(({ from, along }) =>
      add(from, scaled(along, clamp(-dot(from, along) / (dot(along, along) || 1), 0, 1))),
    )
    .reduce((a, b) => (dot(b, b) < dot(a, a) ? b : a));
}

export class MeshPart implements Part {
  readonly steepness = 1;
  readonly stride = METRE / 64;

  private readonly scale: number;
  private readonly toLocal: Affine;

  /** @param frame From the file's frame to the world's. */
  constructor(
    readonly name: SolidName,
    private readonly frame: Affine,
    private readonly triangles: Triangles,
    private readonly material: string | undefined,
  ) {
    this.scale = smallestScale(frame);
    this.toLocal = inverse(frame);
  }

  boxAt(band: number): Box {
    return rawBox(mapBox(this.frame, extentOf(this.triangles)), band + 1);
  }

  valueAt(point: Vector, reach: number): number {
    return whole(this.nearest(point, reach + 1)?.distance ?? Infinity);
  }

  leastAt(point: Vector, reach: number): number {
    const free = Math.max(reach, METRE);
    return Math.min(this.valueAt(point, free), free);
  }

  probe(point: Vector): Probe {
    const near = this.witness(point);
    return {
      value: whole(near?.distance ?? Infinity),
      gradient: near?.normal ?? [0, 0, 0],
      isCapped: !near,
    };
  }

  materialAt(): string | undefined {
    return this.material;
  }

  nearest(point: Vector, radius: number): Near | undefined {
    const at = scaled(point, 1 / METRE);
    const tree = rayTreeOf(this.triangles);
    let least = squared(radius / METRE);
    let nearest: Float64Array | undefined;
    const reach = (): number => Math.sqrt(least) / this.scale;
    tree.eachNear(mapPoint(this.toLocal, at), reach(), (a, b, c) => {
      this.place(0, a, at);
      this.place(1, b, at);
      this.place(2, c, at);
      const found = toTriangle(corners, 0, 1, 2, 0, 0, 0);
      if (found < least) [least, nearest] = [found, corners.slice()];
      return reach();
    });
    if (!nearest) return undefined;
    const flat = nearest;
    const [a, b, c] = [0, 3, 6].map((i): Vector => [flat[i], flat[i + 1], flat[i + 2]]);
    const face = normalized(cross(subtract(b, a), subtract(c, a)));
    const foot = scaled(footOn([a, b, c], face), METRE);
    const distance = magnitude(foot);
    return {
      distance,
      position: add(point, foot),
      normal: distance < 1 / 2 ? face : scaled(foot, -1 / distance),
    };
  }

  witness(point: Vector): Near | undefined {
    return this.nearest(point, FARTHEST + 1);
  }

  pierce(ray: Ray, span: Span): Near | undefined {
    const own = {
      origin: mapPoint(this.toLocal, scaled(ray.origin, 1 / METRE)),
      direction: mapDirection(this.toLocal, scaled(ray.direction, 1 / METRE)),
    };
    const hit = rayTreeOf(this.triangles).firstHit(own, span);
    if (!hit) return undefined;
    const normal = normalized(mapDirection(normalTransform(this.frame), hit.normal));
    return { distance: hit.t, position: pointAlong(ray, hit.t), normal };
  }

  private place(corner: number, vertex: number, from: Vector): void {
    const { positions } = this.triangles;
    const { x, y, z, origin } = this.frame;
    const at = 3 * vertex;
    for (let i = 0; i < 3; i++) {
      corners[3 * corner + i] =
        origin[i] -
        from[i] +
        x[i] * positions[at] +
        y[i] * positions[at + 1] +
        z[i] * positions[at + 2];
    }
  }
}
