/** Diagnoses a world again and again, and keeps all that an edit or a tick has left as it was. */
import type { Placed } from '../document/placements';
import type { World } from '../document/schema';
import type { Posed } from '../motion/motion';
import type { Evidence, Overlay } from '../protocol/diagnostics';
import { SolidWorld } from '../query/solid-world';
import type { Work } from '../work';
import { Compilation, type Played } from './compilation';
import { FieldGauge } from './field-gauge';
import { Site } from './site';
import { type BakedCreation, type Subject, subjectOf } from './subject';

/** What is examined. It keeps its identity until the world or its bakes change. */
export interface Selection {
  /** The files that its nodes name must have been digested. */
  readonly document: World;
  /** If there are too many marks to draw, the first keep theirs. */
  readonly placed: readonly Placed[];
  /** For each creation that they show. */
  readonly baked: ReadonlyMap<string, BakedCreation>;
  /** The ids of the placements that can move. */
  readonly movers: ReadonlySet<number>;
  /** The placements beyond the limit. */
  readonly leftOut: number;
}

/** Where things are. */
export interface Present {
  readonly posed: ReadonlyMap<number, Posed>;
  readonly played: Played | undefined;
}

export class Diagnostician {
  private world: SolidWorld | undefined;
  private last: { readonly selection: Selection; readonly site: Site } | undefined;

  /** One must end before the next begins. */
  *diagnose(
    view: Overlay,
    selection: Selection,
    { posed, played }: Present,
  ): Work<Omit<Evidence, 'edition'>> {
    if (this.last?.selection !== selection)
      this.last = { selection, site: yield* this.siteOf(selection) };
    const compilation = new Compilation(this.last.site, posed, played);
    yield* view === 'colliders' ? compilation.addColliders() : compilation.addContacts();
    const { placed, baked, leftOut } = selection;
    const baking = placed.filter(({ entry }) => baked.get(entry.creation)!.isBaking).length;
    return compilation.finish(view, { examined: placed.length - baking, baking, leftOut });
  }

  private *siteOf({ document, placed, baked, movers }: Selection): Work<Site> {
    const earlier = this.last?.site;
    this.last = undefined;
    this.world?.update(document, placed);
    const field = new FieldGauge((this.world ??= new SolidWorld(document, placed)));
    const subjects: Subject[] = [];
    for (const each of placed) {
      const [known, own, isMover] = [
        earlier?.subject(each.id),
        baked.get(each.entry.creation)!,
        movers.has(each.id),
      ];
      const isSame =
        known?.placed.entry === each.entry &&
        known.placed.toWorld === each.toWorld &&
        known.baked === own &&
        known.isMover === isMover;
      subjects.push(isSame ? known : yield* subjectOf(each, own, isMover, field));
      yield;
    }
    return yield* Site.of(field, subjects);
  }
}
