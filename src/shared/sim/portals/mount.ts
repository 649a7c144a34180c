import { type Affine, IDENTITY, mapPoint } from '../../geometry/affine';
import { ORIGIN, scaled, subtract, type Vector } from '../../geometry/vector';
import type { Moved } from '../../motion/rig';
import type { Rectangle } from '../../views/faces';
import type { Mover } from '../mover';
import { sameFrame } from '../scenery/platforms';

/** What something hangs on. */
export interface Support {
  /** At the time of asking. Nothing while that is a body in another world. */
  readonly at: () => Moved | undefined;
  /** The body that it is, or hangs on. */
  readonly body?: Mover;
}

/** One end of a portal, before the last tick and after it. */
export class Mount implements Rectangle {
  frame = IDENTITY;
  before = IDENTITY;
  half: Rectangle['half'] = [0, 0];
  isThere = false;
  hasMoved = false;

  private outer: Moved | undefined;

  constructor(
    readonly support: Support,
    private readonly place: (outer: Affine) => Rectangle,
  ) {
    this.advance();
  }

  /** A parent that jumps sweeps nothing up on its way. */
  advance(): void {
    const [earlier, outer] = [this.outer, this.support.at()];
    this.outer = outer;
    this.isThere = outer !== undefined;
    this.before = this.frame;
    this.hasMoved = false;
    if (!outer || outer === earlier || (earlier && sameFrame(outer.frame, earlier.frame))) return;
    ({ frame: this.frame, half: this.half } = this.place(outer.frame));
    this.hasMoved = outer.epoch === earlier?.epoch;
    if (!this.hasMoved) this.before = this.frame;
  }

  /** @param local In its own frame. */
  velocityAt(local: Vector, dt: number): Vector {
    if (!this.hasMoved) return ORIGIN;
    return scaled(subtract(mapPoint(this.frame, local), mapPoint(this.before, local)), 1 / dt);
  }
}
