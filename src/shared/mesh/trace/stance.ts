/** How a mesh stands in the world, in the terms that a search of its own frame needs. */
import { type Affine, determinant, inverse, mapDirection } from '../../geometry/affine';
import { squared } from '../../geometry/portable';
import type { Ray } from '../../geometry/ray';
import { dot, normalized, ORIGIN, subtract, type Vector } from '../../geometry/vector';

export interface Standpoint {
  /** From the mesh to the world. */
  readonly frame: Affine;
  /** In the world, and in the mesh's frame. */
  readonly point: Vector;
  readonly local: Vector;
  /** With these, a squared length in the mesh's frame is at most the world's. Without shear it is the same. */
  readonly weights: Vector;
}

/** The share is a bound on the least eigenvalue of the matrix of the axes' cosines. */
function weightsOf({ x, y, z }: Affine): Vector {
  const [a, b, c] = [x, y, z].map(normalized);
  const [ab, bc, ca] = [dot(a, b), dot(b, c), dot(c, a)].map(Math.abs);
  const volume = determinant({ x: a, y: b, z: c, origin: ORIGIN });
  const share = Math.max(1 - Math.max(ab + bc, bc + ca, ca + ab), (4 / 9) * squared(volume));
  return [share * dot(x, x), share * dot(y, y), share * dot(z, z)];
}

export class Stance {
  readonly toLocal: Affine;
  private readonly weights: Vector;

  constructor(private readonly frame: Affine) {
    this.toLocal = inverse(frame);
    this.weights = weightsOf(frame);
  }

  seenFrom(point: Vector): Standpoint {
    return { frame: this.frame, point, local: this.localOf(point), weights: this.weights };
  }

  /** Its values of t are the world's. */
  within({ origin, direction }: Ray): Ray {
    return { origin: this.localOf(origin), direction: mapDirection(this.toLocal, direction) };
  }

  /** The origin comes off first, so a turn loses nothing however far away the mesh stands. */
  private localOf(point: Vector): Vector {
    return mapDirection(this.toLocal, subtract(point, this.frame.origin));
  }
}
