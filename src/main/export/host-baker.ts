import { creationsShown } from '../../shared/document/placements';
import { Turns } from '../../shared/turns';
import { Bakery } from '../bake/bakery';
import { Bakes, partsOf } from '../bake/parts';
import type { Host } from '../host';
import { creationsToBake } from '../open-world';
import type { Baker } from './export';

/** For what a host does not bake: creations that are not placed, and fused ones. One export at a time. */
const sidelines = new WeakMap<Host, { bakery?: Bakery; turns: Turns }>();

/** The host's bakes must have settled. They are taken as they are now, whatever is edited meanwhile. */
export function withHostBaker<Result>(
  host: Host,
  work: (bake: Baker) => Promise<Result>,
): Promise<Result> {
  const [{ bakes }, { creations }] = [host.bakery, host.world.document];
  const side = sidelines.get(host) ?? { turns: new Turns() };
  sidelines.set(host, side);
  const bake: Baker = async (world) => {
    const names = creationsShown(world.placed);
    const isBaked = (name: string): boolean =>
      bakes.creations.has(name) && world.document.creations[name] === creations[name];
    const missing = names.filter((name) => !isBaked(name));
    if (missing.length > 0) {
      side.bakery ??= new Bakery(host.options, { sampler: () => host.sampling.current });
      side.bakery.want(creationsToBake(world, host.options.cell, missing));
      await side.bakery.settled();
      await side.bakery.save();
    }
    return new Bakes(
      names.flatMap((name) => partsOf(isBaked(name) ? bakes : side.bakery!.bakes, name)),
    );
  };
  return side.turns.take(
    () => work(bake),
    () => side.bakery?.want(new Map()),
  );
}
