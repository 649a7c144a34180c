/** Boxes as a sun sees them: across its light, up it, and towards it, in metres from the world's origin. */
import { type Affine, mapPoint } from '../../../shared/geometry/affine';
import { type Box, centreOf, mapBox, sizeOf } from '../../../shared/geometry/box';
import { axesOf } from '../../../shared/geometry/pose';
import { clamp, ORIGIN, perAxis, scaled, type Vector } from '../../../shared/geometry/vector';
import type { Projection } from '../camera';

export class SunSpace {
  readonly axes: readonly Vector[];
  private readonly fromWorld: Affine;

  constructor(direction: Vector) {
    const { right, up, forward } = axesOf({ fov: 0, position: ORIGIN, target: direction });
    const axes = (this.axes = [right, up, scaled(forward, -1)]);
    const [x, y, z] = [0, 1, 2].map((column) => perAxis((row) => axes[row][column]));
    this.fromWorld = { x, y, z, origin: ORIGIN };
  }

  around(box: Box): Box {
    return mapBox(this.fromWorld, box);
  }

  /**
   * Around what a ball holds of the world's heights, and all of the world between that and the sun.
   * Under a low sun it is a thin strip, and what lies far up the light is below it.
   */
  columnOver(centre: Vector, radius: number, bounds: Box): Box {
    const [low, high] = [-radius, radius].map((step) =>
      clamp(centre[1] + step, bounds.min[1], bounds.max[1]),
    );
    const ball = mapPoint(this.fromWorld, centre);
    const disc = mapPoint(this.fromWorld, [centre[0], (low + high) / 2, centre[2]]);
    const reach = this.axes.map(
      ([x, y, z]) => radius * Math.hypot(x, z) + (Math.abs(y) * (high - low)) / 2,
    );
    const world = this.around(bounds);
    const edge = (side: number): Vector =>
      perAxis((i) => {
        const flat = clamp(disc[i] + side * reach[i], ball[i] - radius, ball[i] + radius);
        return clamp(flat, world.min[i], world.max[i]);
      });
    const [x, y] = edge(1);
    return { min: edge(-1), max: [x, y, world.max[2]] };
  }

  /** Onto a box, with depth 0 at its far side. That is the origin too, so the receivers have the finest floats. */
  projectionOnto(box: Box): Projection {
    const [size, [x, y]] = [sizeOf(box), centreOf(box)];
    const [right, up, towards] = this.axes;
    const columns = [0, 1, 2].flatMap((i) => [
      (2 * right[i]) / size[0],
      (2 * up[i]) / size[1],
      towards[i] / size[2],
      0,
    ]);
    return {
      toClip: [...columns, 0, 0, 0, 1],
      origin: perAxis((i) => x * right[i] + y * up[i] + box.min[2] * towards[i]),
    };
  }
}
