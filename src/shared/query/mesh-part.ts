/** One copy of an unbaked mesh. It has no inside, so its distance is that to its triangles, and never negative. */
import type { Triangles } from '../assets/meshes/triangles';
import { type Affine, mapDirection, normalTransform } from '../geometry/affine';
import { type Box, mapBox } from '../geometry/box';
import { squared } from '../geometry/portable';
import { pointAlong, type Ray, type Span } from '../geometry/ray';
import { faceOf, footOn } from '../geometry/triangle';
import { add, magnitude, normalized, scaled, type Vector } from '../geometry/vector';
import { Stance } from '../mesh/trace/stance';
import { extentOf, rayTreeOf } from '../mesh/unbaked/ray-tree';
import { FARTHEST, METRE, type SolidName, whole } from './answers';
import { rawBox } from './field-part';
import { NO_OFFSET, Offset } from './offset';
import type { Near, Part, Probe } from './part';

export class MeshPart implements Part {
  readonly steepness = 1;
  readonly stride = METRE / 64;

  private readonly stance: Stance;

  /** @param frame From the file's frame to the world's. */
  constructor(
    readonly name: SolidName,
    private readonly frame: Affine,
    private readonly triangles: Triangles,
    private readonly material: string | undefined,
  ) {
    this.stance = new Stance(frame);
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
      gradient: near ? Offset.of(near.normal) : NO_OFFSET,
      isCapped: !near,
    };
  }

  materialAt(): string | undefined {
    return this.material;
  }

  nearest(point: Vector, radius: number): Near | undefined {
    const at = scaled(point, 1 / METRE);
    const tree = rayTreeOf(this.triangles);
    const nearest = tree.nearestTo(this.stance.seenFrom(at), squared(radius / METRE));
    if (!nearest) return undefined;
    const triangle = tree.cornersOf(nearest.triangle, this.frame, at);
    const foot = scaled(footOn(triangle), METRE);
    const distance = magnitude(foot);
    return {
      distance,
      position: add(point, foot),
      normal: distance < 1 / 2 ? faceOf(triangle) : scaled(foot, -1 / distance),
    };
  }

  witness(point: Vector): Near | undefined {
    return this.nearest(point, FARTHEST + 1);
  }

  pierce(ray: Ray, span: Span): Near | undefined {
    const own = this.stance.within({
      origin: scaled(ray.origin, 1 / METRE),
      direction: scaled(ray.direction, 1 / METRE),
    });
    const hit = rayTreeOf(this.triangles).firstHit(own, span);
    if (!hit) return undefined;
    const normal = normalized(mapDirection(normalTransform(this.frame), hit.normal));
    return { distance: hit.t, position: pointAlong(ray, hit.t), normal };
  }
}
