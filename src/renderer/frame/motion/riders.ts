/** Where the lamps, paints and fog volumes that have a parent are in this frame. */
import type { Riding } from '../../../shared/document/motion/riding';
import { type Affine, compose, IDENTITY, inverse } from '../../../shared/geometry/affine';
import { riddenBy } from '../../../shared/motion/motion';
import type { Carrier, Scene, ViewState } from '../../../shared/protocol/messages';
import type { PosedById } from './changes';

export class Riders {
  private readonly carriers: ReadonlyMap<number | undefined, Carrier>;

  constructor(
    { carriers = [] }: Scene,
    private readonly posed: () => PosedById,
  ) {
    this.carriers = new Map(carriers.map((carrier) => [carrier.id, carrier]));
  }

  /** The frame that it lies in. Nothing if its parent is hidden, in the world or in this view. */
  frameOf({ parent, slot }: Riding, { isolated, hiddenGroups }: ViewState): Affine | undefined {
    if (parent === undefined) return IDENTITY;
    const carrier = this.carriers.get(parent);
    if (!carrier || hiddenGroups.includes(carrier.creation)) return undefined;
    if (isolated.length > 0 && !isolated.includes(parent)) return undefined;
    const posed = this.posed().get(parent);
    return posed ? riddenBy(posed, slot).frame : carrier.toWorld;
  }

  /** From where it rests in the world to where it is. Nothing if its parent is not posed. */
  shiftOf({ parent, slot }: Riding): Affine | undefined {
    const carrier = this.carriers.get(parent);
    const posed = carrier && this.posed().get(carrier.id);
    return posed && compose(riddenBy(posed, slot).frame, inverse(carrier.toWorld));
  }
}
