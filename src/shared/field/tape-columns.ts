import { LIMITS } from '../limits';
import { NO_TAG } from './definition';
import { round } from './seams/round';
import { sharp } from './seams/sharp';
import type { Tape } from './tape';

/** The forms of an instruction. `MINIMUM` is a blend with `signs` and a round or sharp seam. */
export const OTHER = 0;
export const SHAPE = 1;
export const MINIMUM = 2;

/** More than one material, as far as the tape can tell. */
export const MIXED = -1;

/** What holds of a tape in every region, in flat arrays that the pruner reads once for each. */
export class TapeColumns {
  readonly form = new Uint8Array(LIMITS.instructions);
  /** The first instruction of the expression that ends here. */
  readonly start = new Int32Array(LIMITS.instructions);
  readonly material = new Int32Array(LIMITS.instructions);
  /** A shape's Lipschitz factor, or a minimum's width. */
  readonly factor = new Float64Array(LIMITS.instructions);
  /** A minimum's signs. */
  readonly outer = new Int8Array(LIMITS.instructions);
  readonly inner = new Int8Array(LIMITS.instructions);
  firstPending = 0;

  read(tape: Tape): void {
    const { form, start, material, factor } = this;
    this.firstPending = tape.length;
    for (let i = 0; i < tape.length; i++) {
      const step = tape[i];
      form[i] = OTHER;
      start[i] = i;
      if (step.kind === 'shape') {
        form[i] = SHAPE;
        factor[i] = step.piece!.lipschitz ?? step.detail.definition.lipschitz;
        material[i] = step.detail.material;
      } else if (step.kind === 'blend') {
        const { definition, seam } = step.detail;
        const first = start[i - 1] - 1;
        const own = material[i - 1];
        const keeps = own === material[first] || (own === NO_TAG && !definition.adds);
        start[i] = start[first];
        material[i] = keeps ? material[first] : MIXED;
        const { signs } = definition;
        if (!signs || (seam.definition !== round && seam.definition !== sharp)) continue;
        form[i] = MINIMUM;
        factor[i] = seam.width;
        this.outer[i] = signs.outer;
        this.inner[i] = signs.inner;
      } else if (step.kind === 'offset' || step.kind === 'leave') {
        start[i] = start[i - 1] - (step.kind === 'leave' ? 1 : 0);
        material[i] = material[i - 1];
      } else if (step.kind === 'constant') {
        material[i] = step.detail.material;
      } else if (step.kind === 'pending') {
        this.firstPending = Math.min(this.firstPending, i);
        material[i] = MIXED;
      }
    }
  }
}
