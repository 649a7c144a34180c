import { z } from 'zod';

import { triple } from '../../shared/field/parameters';
import { type CastScope, MOST_RAYS, type QueryApi } from '../../shared/protocol/queries';
import { Refusal } from '../../shared/refusal';
import { digestionsEndedSoFar } from '../assets/digestion';
import type { Host } from '../host';
import type { OpenWorld } from '../open-world';
import { Caster } from './cast';
import { measure } from './measure';
import { boundsOfSolids } from './solids';

const vector = triple(z.number());
const direction = vector.refine((parts) => Math.hypot(...parts) > 0, 'it cannot be zero');
const raysSchema = z
  .array(z.object({ origin: vector, direction, near: z.number().optional() }))
  .max(MOST_RAYS);

/** Answers one page's questions about the solid. */
export class QueryLink {
  /** The world with no gesture's preview in it, so that a stroke never climbs onto itself. */
  private committed: OpenWorld;
  private last: { world: OpenWorld; scope: string; caster: Caster } | undefined;

  constructor(private readonly host: Host) {
    this.committed = host.world;
    host.on('change', this.follow);
  }

  /** Plain functions, to be spread into what a port offers. */
  readonly api: QueryApi = {
    cast: (asked, scope) => {
      const { data: rays, error } = raysSchema.safeParse(asked);
      if (error) throw new Refusal(`these are not rays: ${z.prettifyError(error)}`);
      const caster = this.casterFor(scope);
      return rays.map((ray) => caster.cast(ray));
    },
    measure: (subject, placement) => measure(this.host, subject, placement),
    creationBounds: (name) => {
      const { creations } = this.host.world.document;
      return (Object.hasOwn(creations, name) && boundsOfSolids(creations[name])) || null;
    },
  };

  close(): void {
    this.host.off('change', this.follow);
  }

  private readonly follow = (): void => {
    if (!this.host.edited.gesture) this.committed = this.host.world;
  };

  private casterFor(scope: CastScope): Caster {
    const [world, text] = [this.committed, JSON.stringify([scope, digestionsEndedSoFar()])];
    if (this.last?.world !== world || this.last.scope !== text) {
      const { placements = [], nodes = [] } = scope.without ?? {};
      const family = [...this.host.edited.placements.withDescendants(placements)];
      const caster = new Caster(world, { ...scope, without: { placements: family, nodes } });
      this.last = { world, scope: text, caster };
    }
    return this.last.caster;
  }
}
