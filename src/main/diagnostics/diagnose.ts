/** Diagnoses the open world, one request at a time, and in slices so short that nothing else waits. */
import { setImmediate as nextTurn } from 'node:timers/promises';

import { areSame } from '../../shared/causes';
import { Diagnostician, type Selection } from '../../shared/diagnostics/diagnostician';
import { Motion } from '../../shared/motion/motion';
import { NO_MOTION } from '../../shared/motion/plan';
import type { Evidence, EvidenceRequest } from '../../shared/protocol/diagnostics';
import { Turns } from '../../shared/turns';
import { inSlices } from '../../shared/work';
import { digestionsEnded } from '../assets/digestion';
import type { Snapshot } from '../../shared/sim/snapshot';
import { HOME } from '../../shared/views/faces';
import type { Host } from '../host';
import { MotionFeed } from '../view/motion-feed';
import { causesOfBakes, selectionOf } from './selection';

const SLICE_MS = 4;

interface Kept<Value> {
  readonly causes: readonly unknown[];
  readonly value: Value;
}

let editions = 0;

/** Without what is in another world, or is a placement of one. */
function atHome({ characters, bodies, ...rest }: Snapshot): Snapshot {
  return {
    ...rest,
    characters: characters.filter(({ world }) => world === HOME),
    bodies: bodies.filter(({ world, native }) => world === HOME && native === HOME),
  };
}

class Diagnoses {
  private readonly diagnostician = new Diagnostician();
  private readonly plans = new MotionFeed();
  private motion = new Motion(NO_MOTION);
  private selection: Kept<Selection> | undefined;
  private evidence: Kept<Evidence> | undefined;
  private readonly turns = new Turns();

  constructor(private readonly host: Host) {}

  next(request: EvidenceRequest): Promise<Evidence> {
    return this.turns.take(() => this.diagnose(request));
  }

  private async diagnose(request: EvidenceRequest): Promise<Evidence> {
    const { view, preview } = request;
    const selection = await this.select(request);
    const { run } = this.host.play;
    const causes = [view, selection, run, run ? run.version : JSON.stringify(preview)];
    if (areSame(causes, this.evidence?.causes)) return this.evidence!.value;
    const played = run && {
      snapshot: atHome(run.simulation.snapshot()),
      contacts: run.simulation.contacts(),
    };
    const posed = played
      ? this.motion.at(played.snapshot.time, { driven: played.snapshot.bodies })
      : this.motion.at(preview?.time ?? null, preview);
    const found = await inSlices(
      this.diagnostician.diagnose(view, selection, { posed, played }),
      SLICE_MS,
      nextTurn,
    );
    return (this.evidence = { causes, value: { ...found, edition: ++editions } }).value;
  }

  private async select(request: EvidenceRequest): Promise<Selection> {
    const { world, bakery, edited } = this.host;
    const { bakes } = bakery;
    const { isolated, hiddenGroups, around } = request;
    const causes = [world, JSON.stringify([isolated, hiddenGroups]), ...causesOfBakes(bakes.parts)];
    const causesWith = ({ leftOut }: Selection): unknown[] => [
      ...causes,
      leftOut > 0 && around.join(),
    ];
    const known = this.selection;
    if (known && areSame(causesWith(known.value), known.causes)) return known.value;

    const plan = this.plans.next(world.document, edited.placements);
    if (plan) this.motion = new Motion(plan);
    const movers = new Set(this.motion.plan.movers.map(({ id }) => id));
    const value = await inSlices(selectionOf(world, bakes, movers, request), SLICE_MS, nextTurn);
    // A bake from the store has needed no digests.
    const ended = [...value.baked.values()].filter(({ isBaking }) => !isBaking);
    await Promise.all(ended.map(({ creation }) => digestionsEnded(creation)));
    return (this.selection = { causes: causesWith(value), value }).value;
  }
}

const ofHosts = new WeakMap<Host, Diagnoses>();

/** Of the world as it is when its turn comes. It is the same object while nothing has changed. */
export function diagnose(host: Host, request: EvidenceRequest): Promise<Evidence> {
  if (!ofHosts.has(host)) ofHosts.set(host, new Diagnoses(host));
  return ofHosts.get(host)!.next(request);
}
