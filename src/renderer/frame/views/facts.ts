/** What `world.views` and `world.rates` report. */
import type { RatedItem, ViewsFacts } from '../../../shared/protocol/views';
import type { Frame } from '../frame';
import { Plan } from './plan';
import { tierOfCascade } from './rates';
import type { Source } from './source';
import type { ShownWorld } from './world';

export function factsOf(
  plan: Plan,
  all: readonly Source[],
  frame: Frame,
  home: ShownWorld,
): ViewsFacts {
  const isSeen = (source: Source): boolean => plan.sources.includes(source) && !source.isUnseen;
  const sources = all.filter((source) => source.draws > 0);
  const pictures = sources.flatMap(({ kind, name, size, tier }, i): RatedItem | [] =>
    kind !== 'layout' && isSeen(sources[i]) ? { kind, name, size, tier } : [],
  );
  const start = frame.farShadowsStart;
  const cascades = (start === undefined ? [] : [start]).map((from): RatedItem => ({
    kind: 'cascade',
    name: `from ${from.toFixed(1)} m`,
    size: 0,
    tier: tierOfCascade(from),
  }));
  const bodies = home.bodies.items.map(({ id: _id, ...item }) => item);
  return {
    views: sources.map((each) => ({
      ...each.facts,
      name: each.name || 'view',
      isSeen: isSeen(each),
    })),
    rated: [...pictures, ...cascades, ...bodies],
    notes: [...plan.notes],
  };
}
