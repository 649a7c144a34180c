/** Answers for an unbaked mesh what `SolidField` answers for a field. */
import { directionWithin } from '../../shared/document/frames';
import { paletteOf } from '../../shared/document/palette';
import type { Creation } from '../../shared/document/schema';
import { type Affine, compose, mapDirection, normalTransform } from '../../shared/geometry/affine';
import { type Box, enclosingAll, mapBox } from '../../shared/geometry/box';
import type { Ray, Span } from '../../shared/geometry/ray';
import { dot, subtract, type Vector } from '../../shared/geometry/vector';
import { type Placing, placingOf } from '../../shared/mesh/unbaked/placing';
import { extentOf, rayTreeOf } from '../../shared/mesh/unbaked/ray-tree';
import { Refusal } from '../../shared/refusal';
import type { Crossing } from './solid-field';

export class UnbakedSurface {
  readonly bounds: Box;
  readonly cell: number;

  private constructor(
    private readonly solid: Creation,
    private readonly placing: Placing,
  ) {
    const { triangles, copies } = placing;
    this.bounds = enclosingAll(copies.map((copy) => mapBox(copy, extentOf(triangles))))!;
    this.cell = solid.cell;
  }

  /** Nothing if it cannot be placed, which its bake reports. */
  static of(solid: Creation): UnbakedSurface | undefined {
    try {
      return new UnbakedSurface(solid, placingOf(solid));
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  enter(ray: Ray, [from, to]: Span): Crossing | undefined {
    const { triangles, copies } = this.placing;
    let nearest: Pick<Crossing, 't' | 'gradient'> | undefined;
    for (const copy of copies) {
      const own = {
        origin: directionWithin(copy, subtract(ray.origin, copy.origin)),
        direction: directionWithin(copy, ray.direction),
      };
      const hit = rayTreeOf(triangles).firstHit(own, [from, nearest?.t ?? to]);
      if (hit) nearest = { t: hit.t, gradient: mapDirection(normalTransform(copy), hit.normal) };
    }
    const material = paletteOf(this.solid.shapes).at(-1) ?? null;
    return nearest && { ...nearest, node: [], material };
  }

  /** It has no inside. */
  contains(): boolean {
    return false;
  }

  /** How far it reaches in a direction, when it stands in a frame. */
  supportUnder(frame: Affine, direction: Vector): number {
    const { triangles, copies } = this.placing;
    const p = triangles.positions;
    let most = -Infinity;
    for (const copy of copies) {
      const whole = compose(frame, copy);
      const [x, y, z, origin] = [whole.x, whole.y, whole.z, whole.origin].map((column) =>
        dot(column, direction),
      );
      for (let i = 0; i < p.length; i += 3)
        most = Math.max(most, x * p[i] + y * p[i + 1] + z * p[i + 2] + origin);
    }
    return most;
  }
}
