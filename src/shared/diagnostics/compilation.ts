/** Puts surveys or contacts together as one report and its marks, with all that has moved where it is now. */
import { compose, IDENTITY, inverse, toMatrix } from '../geometry/affine';
import { mapBox } from '../geometry/box';
import { add, ORIGIN } from '../geometry/vector';
import { LIMITS } from '../limits';
import { type Posed, riddenBy } from '../motion/motion';
import type { Evidence, JudgedContact, SceneReport } from '../protocol/diagnostics';
import { type Collider, compileCollider } from '../sim/colliders';
import type { CharacterPose, ContactReport, Party, Snapshot } from '../sim/snapshot';
import type { Work } from '../work';
import { type Motions, observeContact, verdictOf } from './contacts';
import { byGravity, type Draft, draftsOf } from './findings';
import { Marks } from './marks';
import { carried, Ledger, type Observation, witnessOf } from './observation';
import type { Site } from './site';
import type { Subject } from './subject';

/** A completed tick. */
export interface Played {
  readonly snapshot: Snapshot;
  readonly contacts: readonly ContactReport[];
}

function capsuleOf({ position, traits: { radius, height } }: CharacterPose): Collider {
  const length = Math.max(height - 2 * radius, 0);
  const centre = add(position, [0, length / 2 + radius, 0]);
  return compileCollider({ shape: 'capsule', radius, length, position: [...centre] }, IDENTITY);
}

export class Compilation {
  private readonly marks: Marks;
  private readonly totals = new Ledger();
  private readonly drafts: Draft[] = [];
  private readonly contacts: JudgedContact[] = [];

  constructor(
    private readonly site: Site,
    private readonly posed: ReadonlyMap<number, Posed>,
    private readonly played: Played | undefined,
  ) {
    this.marks = new Marks(site.subjects.at(0)?.placed.toWorld.origin ?? ORIGIN);
    for (const each of played?.snapshot.characters ?? [])
      this.marks.collider(capsuleOf(each), 'mover');
  }

  *addColliders(): Work<void> {
    const { site } = this;
    for (const subject of site.subjects) {
      const { ledger, drafts } = yield* site.survey(subject);
      // Faces coincide where they rest.
      const holds = (other: number | null | undefined, slot: string | undefined): boolean =>
        typeof other !== 'number' ||
        !(this.motionOf(subject, slot) ?? this.motionOf(site.subject(other)!, undefined));
      this.totals.add(ledger, ['red', 'clean', 'unknown', 'enclosed']);
      this.add(
        subject,
        ledger.noted.filter(({ other, slot }) => holds(other, slot)),
        drafts.filter(({ finding, slot }) => holds(finding.other, slot)),
      );
      this.drawColliders(subject, ledger.noted, [...subject.colliders.keys()]);
      yield;
    }
  }

  *addContacts(): Work<void> {
    const { site, played, totals } = this;
    const touched = new Map<Subject, { noted: Observation[]; colliders: Set<number> }>();
    const involve = (party: Party): Subject | undefined => {
      const subject = party.kind === 'character' ? undefined : site.subject(party.placement);
      if (!subject) return undefined;
      if (!touched.has(subject)) touched.set(subject, { noted: [], colliders: new Set() });
      const indices =
        party.kind === 'body'
          ? subject.colliders.keys()
          : party.kind === 'collider'
            ? [party.index]
            : [];
      for (const index of indices) touched.get(subject)!.colliders.add(index);
      return subject;
    };
    for (const contact of played?.contacts ?? []) {
      involve(contact.mover);
      const subject = involve(contact.other);
      const witnesses: Record<string, JudgedContact['witnesses']['support']> = {};
      const observed =
        subject &&
        observeContact(site.field, subject, contact, played!.snapshot.characters, this.motionOf);
      for (const [comparison, observation] of observed ?? []) {
        totals.enter(comparison, observation);
        if (!observation) continue;
        witnesses[comparison] = witnessOf(
          carried(observation, this.motionOf(subject!, observation.slot)),
        );
        if (observation.verdict !== 'clean') touched.get(subject!)!.noted.push(observation);
      }
      const judged = { ...contact, witnesses };
      this.contacts.push(judged);
      this.marks.contact(contact, verdictOf(judged) ?? 'mover');
      yield;
    }
    for (const [subject, { noted, colliders }] of touched) {
      this.add(subject, noted, draftsOf(subject, noted));
      this.drawColliders(subject, noted, [...colliders]);
      yield;
    }
  }

  finish(
    view: SceneReport['view'],
    placements: Omit<SceneReport['coverage'], 'comparisons'>,
  ): Omit<Evidence, 'edition'> {
    const listed = this.drafts.sort(byGravity).slice(0, LIMITS.findings);
    for (const { finding } of listed) this.marks.worst(finding.worst);
    const report = {
      view,
      tick: this.played?.snapshot.tick ?? null,
      findings: listed.map(({ finding }, i) => ({ number: i + 1, ...finding })),
      unlisted: this.drafts.length - listed.length,
      coverage: { ...placements, comparisons: this.totals.tallies },
      contacts: this.contacts,
    };
    return { report, ...this.marks.drawn };
  }

  private readonly motionOf: Motions = ({ placed }, slot) => {
    const posed = this.posed.get(placed.id);
    if (!posed) return undefined;
    const [{ frame }, rest] = [riddenBy(posed, slot), toMatrix(placed.toWorld)];
    const rests = toMatrix(frame).every((value, i) => Math.abs(value - rest[i]) < 1e-9);
    return rests ? undefined : compose(frame, inverse(placed.toWorld));
  };

  private add(subject: Subject, noted: readonly Observation[], drafts: readonly Draft[]): void {
    const slots = new Set(noted.map(({ slot }) => slot));
    const motions = new Map([...slots].map((slot) => [slot, this.motionOf(subject, slot)]));
    for (const each of noted)
      this.marks.witness(carried(each, motions.get(each.slot)), each.spacing);
    for (const { finding, slot } of drafts) {
      const motion = motions.get(slot);
      const bounds = motion ? mapBox(motion, finding.bounds) : finding.bounds;
      this.drafts.push({
        slot,
        finding: { ...finding, bounds, worst: carried(finding.worst, motion) },
      });
    }
  }

  private drawColliders(
    subject: Subject,
    noted: readonly Observation[],
    indices: readonly number[],
  ): void {
    const inks = new Map<number | undefined, Observation['verdict']>();
    for (const { kind, collider, verdict } of noted)
      if (kind !== 'uncovered' && inks.get(collider) !== 'red') inks.set(collider, verdict);
    for (const index of indices) {
      const collider = subject.colliders.at(index);
      if (collider)
        this.marks.collider(
          collider.shape,
          inks.get(index) ?? (subject.baked.isBaking ? 'unknown' : 'clean'),
          this.motionOf(subject, collider.slot),
        );
    }
  }
}
