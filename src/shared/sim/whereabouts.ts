import type { Affine } from '../geometry/affine';
import type { Vector } from '../geometry/vector';
import type { Crossing } from '../protocol/poses';
import type { StateHash } from './hash';

/** One way through a portal, at the moment that something takes it. */
export interface Passage {
  readonly portal: string;
  /** The key of the world that it leads into. */
  readonly world: string;
  readonly by: Affine;
  /** What is added to a velocity once it has been turned, since either end may move. */
  readonly gain: Vector;
}

/** Which world a character or a body is in, and how it came there. Worlds go by their keys. */
export class Whereabouts {
  world: string;
  crossing: Crossing | undefined;
  /** Whether part of it has yet to come out of that portal. */
  isEmerging = false;

  /** @param native The world that names it. */
  constructor(readonly native: string) {
    this.world = native;
  }

  pass({ portal, world, by }: Passage): void {
    this.crossing = { count: (this.crossing?.count ?? 0) + 1, world: this.world, portal, by };
    this.world = world;
    this.isEmerging = true;
  }

  /** After a jump, no portal lies behind it. */
  jump(): void {
    this.crossing &&= { ...this.crossing, portal: undefined };
    this.isEmerging = false;
  }

  goHome(): void {
    this.world = this.native;
  }

  /** It adds nothing for one that has met no portal. */
  hashInto(hash: StateHash): void {
    if (!this.crossing) return;
    hash.add(this.crossing.count);
    hash.addText(this.world);
  }
}
