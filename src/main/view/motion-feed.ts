import { areSame } from '../../shared/causes';
import type { PlacementIndex } from '../../shared/document/placement-index';
import type { Placed } from '../../shared/document/placements';
import type { World } from '../../shared/document/schema';
import { type MotionPlan, motionPlanOf, rigsOf } from '../../shared/motion/plan';

/** The movers and their parents, with no visit to the rest unless a creation has slots. */
function involved(index: PlacementIndex, rigged: ReadonlySet<string>): Placed[] {
  const withSlots =
    rigged.size > 0 ? index.entries.filter((each) => rigged.has(each.creation)) : [];
  const movers = index.withDescendants([...index.moving, ...withSlots].map(({ id }) => id));
  const parents = [...movers].flatMap((id) => index.get(id)!.parent ?? []);
  return [...new Set([...movers, ...parents])].flatMap((id) => index.placedAs(id) ?? []);
}

/** Tells when one view needs another plan of the world's motion. */
export class MotionFeed {
  private rigs: readonly unknown[] = [];
  private placed: readonly Placed[] = [];
  private involved: readonly Placed[] = [];

  /** Gives nothing if the view is up to date. */
  next(world: World, index: PlacementIndex): MotionPlan | undefined {
    const named = rigsOf(world);
    const [rigs, before] = [named.flat(), this.involved];
    const haveSameRigs = areSame(this.rigs, rigs);
    if (haveSameRigs && index.placed === this.placed) return undefined;
    this.rigs = rigs;
    this.placed = index.placed;
    this.involved = involved(index, new Set(named.map(([name]) => name)));
    if (haveSameRigs && areSame(before, this.involved)) return undefined;
    return motionPlanOf(world, this.involved);
  }
}
