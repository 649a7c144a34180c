import type { Vector } from '../geometry/vector';

/**
 * A vector for the searches' inner loops. The functions of `geometry/vector.ts` also meet a
 * document's arrays, of so many kinds that an engine boxes every number in them. This has one kind.
 */
export class Offset {
  // Declared only, so that each field holds a number from the start.
  declare readonly x: number;
  declare readonly y: number;
  declare readonly z: number;

  constructor(x: number, y: number, z: number) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  static of(vector: Vector): Offset {
    return new Offset(vector[0], vector[1], vector[2]);
  }

  get size(): number {
    return Math.sqrt(this.dot(this));
  }

  plus(other: Offset, times = 1): Offset {
    return new Offset(this.x + other.x * times, this.y + other.y * times, this.z + other.z * times);
  }

  times(factor: number): Offset {
    return new Offset(this.x * factor, this.y * factor, this.z * factor);
  }

  dot({ x, y, z }: Offset): number {
    return this.x * x + this.y * y + this.z * z;
  }

  cross({ x, y, z }: Offset): Offset {
    return new Offset(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  toVector(times = 1): Vector {
    return [this.x * times, this.y * times, this.z * times];
  }

  /** Where it leads from a point. */
  from(point: Vector, times = 1): Vector {
    return [point[0] + this.x * times, point[1] + this.y * times, point[2] + this.z * times];
  }
}

export const NO_OFFSET = new Offset(0, 0, 0);
