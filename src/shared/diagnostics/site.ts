/** The placements under examination, at rest, and what they make of each other's witnesses. */
import { compose, inverse } from '../geometry/affine';
import { grown } from '../geometry/box';
import { dot } from '../geometry/vector';
import { ItemTree, orderOf } from '../mesh/trace/item-tree';
import { WorldTree } from '../mesh/trace/world-tree';
import { FINDING_KINDS } from '../protocol/diagnostics';
import type { Scope } from '../query/answers';
import type { Work } from '../work';
import { type Coincidences, coincidencesOf } from './coincidence';
import { examine } from './examination';
import type { FieldGauge } from './field-gauge';
import { type Draft, draftsOf } from './findings';
import { BESIDE, nearestCollider } from './judge';
import { carried, Ledger, lifted, type Observation } from './observation';
import { type BakedCreation, budgetOf, type Subject } from './subject';

/** In budgets: how far around a witness the triangles of other placements are sought. */
export const SEARCH = 4;

/** So many scales of one creation are remembered. */
const MOST_SCALES = 1024;

/** One placement among its neighbours. */
export interface Survey {
  readonly subject: Subject;
  readonly neighbours: readonly Subject[];
  readonly ledger: Ledger;
  readonly drafts: readonly Draft[];
}

/** Each lasts as long as what it was made from, so an edit costs only what it touched. */
const examinations = new WeakMap<
  BakedCreation,
  Map<string, { of: Subject['placed']; ledger: Ledger }>
>();
const pairs = new WeakMap<Subject, WeakMap<Subject, Coincidences>>();
const surveys = new WeakMap<Subject, Survey>();

/**
 * `exact` is the same for two placements that differ by a move, a turn or a mirror. `similar` also allows
 * an even scale of under 2, under which gaps and budgets grow alike. A body's blunted corners do not.
 */
function likenessOf({ placed: { toWorld, entry } }: Subject): Record<'exact' | 'similar', string> {
  const { x, y, z } = toWorld;
  const size = dot(x, x);
  const shares = [dot(y, y), dot(z, z), size + dot(x, y), size + dot(y, z), size + dot(z, x)];
  const form = shares.map((each) => (each / size).toPrecision(7)).join();
  const exact = `${form} ${size.toPrecision(7)} ${entry.body && (entry.body.shape ?? 'body')}`;
  return { exact, similar: entry.body ? exact : `${form} ${Math.round(Math.log2(size) / 2)}` };
}

function scopeOf(subjects: readonly Subject[]): Scope {
  const ids = new Set(subjects.map(({ placed }) => placed.id));
  return ({ placement }) => ids.has(placement);
}

export class Site {
  private readonly byId: ReadonlyMap<number, Subject>;

  private constructor(
    readonly field: FieldGauge,
    readonly subjects: readonly Subject[],
    private readonly index: ItemTree,
    /** Of all that cannot move. */
    private readonly triangles: WorldTree,
  ) {
    this.byId = new Map(subjects.map((subject) => [subject.placed.id, subject]));
  }

  static *of(field: FieldGauge, subjects: readonly Subject[]): Work<Site> {
    const boxes = subjects.map(({ bounds, budget }) => grown(bounds, budget));
    const meshes = subjects.flatMap(({ solids, isMover }) =>
      isMover ? [] : solids.flatMap(({ mesh }) => mesh ?? []),
    );
    return new Site(
      field,
      subjects,
      new ItemTree(boxes, yield* orderOf(boxes)),
      yield* WorldTree.of(meshes),
    );
  }

  subject(id: number): Subject | undefined {
    return this.byId.get(id);
  }

  *survey(subject: Subject): Work<Survey> {
    const neighbours = this.neighboursOf(subject);
    const known = surveys.get(subject);
    if (
      known?.neighbours.length === neighbours.length &&
      known.neighbours.every((each, i) => each === neighbours[i])
    )
      return known;
    const ledger = new Ledger();
    const fixed = neighbours.filter(({ isMover }) => !isMover);
    if (!subject.baked.isBaking) yield* this.addOwn(subject, subject.isMover ? [] : fixed, ledger);
    const covering = scopeOf([subject, ...fixed]);
    for (const other of neighbours)
      if (other.placed.id > subject.placed.id)
        yield* this.addPair(subject, other, covering, ledger);
    const survey = { subject, neighbours, ledger, drafts: draftsOf(subject, ledger.noted) };
    surveys.set(subject, survey);
    return survey;
  }

  private neighboursOf(subject: Subject): Subject[] {
    const { index, subjects } = this;
    const found: Subject[] = [];
    index.eachLeafIn(grown(subject.bounds, SEARCH * subject.budget), (leaf) =>
      found.push(subjects[index.order[leaf]]),
    );
    return found.filter((each) => each !== subject).sort((a, b) => a.placed.id - b.placed.id);
  }

  private *addOwn(subject: Subject, around: readonly Subject[], ledger: Ledger): Work<void> {
    const { baked, placed } = subject;
    const known = examinations.get(baked) ?? examinations.set(baked, new Map()).get(baked)!;
    const { exact, similar } = likenessOf(subject);
    let examined = known.get(exact) ?? known.get(similar);
    if (!examined) {
      if (known.size >= MOST_SCALES) known.clear();
      examined = { of: placed, ledger: yield* examine(this.field, subject) };
      known.set(examined.ledger.noted.length === 0 ? similar : exact, examined);
    }
    const { of, ledger: own } = examined;
    const motion = of === placed ? undefined : compose(placed.toWorld, inverse(of.toWorld));
    const scopes = {
      all: scopeOf(around),
      colliding: scopeOf(around.filter(({ fieldCollides }) => fieldCollides)),
    };
    ledger.add(own, ['clean', 'enclosed']);
    for (const each of own.noted) {
      const observation = carried(each, motion);
      ledger.enter(
        FINDING_KINDS[each.kind],
        around.length > 0 ? this.amid(observation, around, scopes) : observation,
      );
      yield;
    }
  }

  /** What its own placement could not clear, a neighbour may bury, or give the surface that it lacks. */
  private amid(
    observation: Observation,
    around: readonly Subject[],
    scopes: Record<'all' | 'colliding', Scope>,
  ): Observation | undefined {
    const { field } = this;
    const { kind, position, budget } = observation;
    const outside = lifted(observation, BESIDE);
    const clean = { ...observation, verdict: 'clean' } as const;
    if (FINDING_KINDS[kind] === 'field-mesh') {
      if (field.isSolid(outside, scopes.all)) return undefined;
      const hit =
        kind === 'undrawn' ? this.triangles.nearest(position, SEARCH * budget) : undefined;
      return hit && hit.distance <= budgetOf(hit) ? clean : observation;
    }
    const isBuried =
      field.isSolid(outside, scopes.colliding) ||
      around.some(({ colliders }) => (nearestCollider(colliders, outside)?.distance ?? 1) < 0);
    if (isBuried) return undefined;
    const found =
      kind === 'collider-outside'
        ? field.surfacesNear(position, budget, scopes.all).at(0)
        : undefined;
    return found && Math.abs(found.distance) <= budget ? clean : observation;
  }

  private *addPair(subject: Subject, other: Subject, covering: Scope, ledger: Ledger): Work<void> {
    const known = pairs.get(subject) ?? pairs.set(subject, new WeakMap()).get(subject)!;
    if (!known.has(other)) known.set(other, yield* coincidencesOf(subject, other));
    const { apart, found } = known.get(other)!;
    ledger.tallies.coincidence.clean += apart;
    for (const { observation, solids } of found) {
      const isCovered = this.field.isSolid(
        lifted(observation, BESIDE + observation.budget),
        (name) => covering(name) && !solids.some(({ scope }) => scope(name)),
      );
      ledger.enter('coincidence', isCovered ? undefined : observation);
      yield;
    }
  }
}
