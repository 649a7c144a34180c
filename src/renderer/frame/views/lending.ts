/** Which views keep a sky and probes of their own, and which borrow another's. */
import { determinant } from '../../../shared/geometry/affine';
import { probesReach } from '../indirect/indirect';
import type { Subview } from './subview';

/** In one world. Each has a volume of probes, of over a hundred megabytes at the best qualities. */
const MOST_LENDERS = 4;

/** @param views Each after the one that it is seen in, with that one. */
export function assignLenders(
  views: ReadonlyMap<Subview, Subview | undefined>,
  isStill: boolean,
): void {
  const lenders: Subview[] = [];
  for (const [view, parent] of views) {
    const { pose } = view.state;
    const others = lenders.filter(({ world }) => world === view.world);
    const isReflection = parent?.world === view.world && view.by && determinant(view.by) < 0;
    const qualityOf = ({ frame, state }: Subview): unknown => frame.situationOf(state).quality;
    const near = others.find(
      (other) =>
        qualityOf(other) === qualityOf(view) &&
        probesReach(other.frame.situationOf(other.state), pose.clip?.point ?? pose.position),
    );
    // Those that may be walked into, or that fill a pane, are worth light that is traced for them.
    const deserves =
      !pose.ortho &&
      others.length < MOST_LENDERS &&
      (view.kind === 'layout' || (view.kind === 'opening' && parent?.kind === 'layout'));
    const keeps = !isStill && view.lender === view && view.draws > 0;
    if (isReflection) view.lender = parent.lender;
    else if (others.length === 0 || (deserves && (keeps || !near)))
      lenders.push((view.lender = view));
    else view.lender = near ?? others[0];
  }
}
