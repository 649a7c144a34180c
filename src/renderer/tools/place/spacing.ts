import type { Vector } from '../../../shared/geometry/vector';
import { distance } from '../space';

/** Keeps points apart. Each is filed by its square of the ground, so a test reads only nine squares. */
export class Spacing {
  private readonly squares = new Map<string, Vector[]>();

  /** @param least In metres. */
  constructor(readonly least: number) {}

  add(point: Vector): void {
    const key = this.keyOf(point, 0, 0);
    if (!this.squares.get(key)?.push(point)) this.squares.set(key, [point]);
  }

  hasRoom(point: Vector): boolean {
    const steps = [-1, 0, 1];
    return steps
      .flatMap((x) => steps.flatMap((z) => this.squares.get(this.keyOf(point, x, z)) ?? []))
      .every((other) => distance(point, other) >= this.least);
  }

  private keyOf([x, , z]: Vector, right: number, ahead: number): string {
    return `${Math.floor(x / this.least) + right} ${Math.floor(z / this.least) + ahead}`;
  }
}
