/** Gathers red witnesses by their cause, and puts it into words. */
import { shortLength } from '../document/units';
import { type Box, centreOf, enclosingAll, pointBox } from '../geometry/box';
import { magnitude, subtract } from '../geometry/vector';
import { Clusters } from '../mesh/audit/clusters';
import { FINDING_KINDS, type SceneFinding } from '../protocol/diagnostics';
import { ARITHMETIC } from './field-gauge';
import { type Observation, witnessOf } from './observation';
import type { Subject } from './subject';

/** A finding before it has its place in the list. */
export interface Draft {
  readonly finding: Omit<SceneFinding, 'number'>;
  readonly slot: string | undefined;
}

/** In spacings: witnesses this near each other are of one place. */
const TOGETHER = 2;

function messageOf(
  { colliders }: Subject,
  { kind, gap, collider = 0, other }: Observation,
): string {
  const far = gap === null ? 'far' : shortLength(gap);
  const named = colliders.at(collider)?.label ?? 'a collider';
  switch (kind) {
    case 'collider-outside':
      return `${named} stands ${far} outside the field, so bodies stop in the air`;
    case 'collider-inside':
      return `${named} lies ${far} inside the field, so bodies sink in`;
    case 'uncovered':
      return `the field is ${far} from any collider, so bodies pass through it`;
    case 'undrawn':
      return `the field is ${far} from its mesh, so it is solid where nothing is drawn. It needs a finer cell`;
    case 'stray':
      return `the mesh is ${far} from its field, so it is drawn where no surface is`;
    case 'coincident':
      return `its exposed faces coincide with those of placement ${other}`;
    case 'unsupported':
      return `a character stands ${far} from the ground that is drawn`;
  }
}

function severityOf({ gap }: { readonly gap: number | null }): number {
  return gap ?? Number.MAX_VALUE;
}

function draftOf(
  subject: Subject,
  worst: Observation,
  extent: Pick<SceneFinding, 'bounds' | 'witnesses'>,
): Draft {
  const { kind, slot, solid, collider, other } = worst;
  const finding = {
    kind,
    comparison: FINDING_KINDS[kind],
    placement: subject.placed.id,
    creation: subject.placed.entry.creation,
    solid: solid ?? null,
    collider: kind === 'uncovered' ? null : (collider ?? null),
    other: other ?? null,
    ...extent,
    worst: witnessOf(worst),
    message: messageOf(subject, worst),
  };
  return { finding, slot };
}

function boundsOf(group: readonly Observation[]): Box {
  return enclosingAll(group.map(({ position }) => pointBox(position)))!;
}

function middlemost(group: readonly Observation[]): Observation {
  const centre = centreOf(boundsOf(group));
  const offsetOf = ({ position }: Observation): number => magnitude(subtract(position, centre));
  return group.reduce((a, b) => (offsetOf(b) < offsetOf(a) ? b : a));
}

function asOne(subject: Subject, group: readonly Observation[]): Draft {
  const own = group.filter(({ kind }) => kind !== 'uncovered');
  // Faces coincide alike all over, and are best seen from above.
  const rankOf = (each: Observation): number =>
    each.kind === 'coincident' ? each.normal[1] : severityOf(each);
  const highest = own.reduce((most, each) => Math.max(most, rankOf(each)), -Infinity);
  const worst = middlemost(own.filter((each) => rankOf(each) >= highest - ARITHMETIC));
  return draftOf(subject, worst, { bounds: boundsOf(group), witnesses: group.length });
}

function byPlace(subject: Subject, group: readonly Observation[]): Draft[] {
  const clusters = new Clusters(TOGETHER * group[0].spacing);
  const at = new Map(group.map((each) => [each.position, each]));
  for (const each of group) clusters.add(each.position, severityOf(each));
  return clusters
    .places()
    .map(({ position, bounds, count }) =>
      draftOf(subject, at.get(position)!, { bounds, witnesses: count }),
    );
}

/** One for each wrong collider, with the field that it leaves bare; one for each coinciding placement; and one for each other place. */
export function draftsOf(subject: Subject, observations: readonly Observation[]): Draft[] {
  const red = observations.filter(({ verdict }) => verdict === 'red');
  const wrong = new Set(
    red.flatMap(({ kind, collider }) => (kind === 'uncovered' ? [] : (collider ?? []))),
  );
  const groups = new Map<
    string,
    { gather: typeof byPlace | typeof asOne; members: Observation[] }
  >();
  for (const each of red) {
    const { kind, collider, other, solid } = each;
    const cause = wrong.has(collider ?? -1)
      ? `collider ${collider}`
      : other === undefined
        ? undefined
        : `placement ${other}`;
    const key = cause ?? `${kind} ${solid}`;
    if (!groups.get(key)?.members.push(each))
      groups.set(key, { gather: cause ? asOne : byPlace, members: [each] });
  }
  return [...groups.values()].flatMap(({ gather, members }) => gather(subject, members));
}

const ORDER = [...new Set(Object.values(FINDING_KINDS))];

/** By comparison, and then the widest gap or the largest patch first. */
export function byGravity({ finding: a }: Draft, { finding: b }: Draft): number {
  const size = (each: Draft['finding']): number =>
    each.kind === 'coincident' ? each.witnesses : severityOf(each.worst);
  return (
    ORDER.indexOf(a.comparison) - ORDER.indexOf(b.comparison) ||
    size(b) - size(a) ||
    a.placement - b.placement
  );
}
