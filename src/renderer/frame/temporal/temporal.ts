import {
  type Feature,
  type FeatureStage,
  type Moment,
  type Running,
  type Situation,
} from '../feature';
import type { Kit, Named } from '../kit';
import { scaleOf } from '../sampling';
import type { Targets } from '../targets';
import { History } from './history';
import { windowOf } from './jitter';
import { Tracking } from './tracking';

class Resolve implements Running {
  private held: { targets: Targets; tracking: Tracking; history: History } | undefined;
  private tracks = false;

  constructor(private readonly kit: Kit) {}

  get bytes(): number {
    return this.held ? this.held.tracking.bytes + this.held.history.bytes : 0;
  }

  prepare(moment: Moment): unknown[] {
    const [{ kit }, { targets, step }] = [this, moment];
    if (targets !== this.held?.targets) {
      this.destroy();
      this.held = {
        targets,
        tracking: new Tracking(kit, targets),
        history: new History(kit, targets),
      };
    }
    this.tracks = this.held.tracking.prepare(moment);
    return [this.tracks, step.kind === 'moves', this.held.history.prepare(moment)];
  }

  sample(stage: FeatureStage): Named {
    return this.tracks ? this.held!.tracking.addToGraph(stage) : {};
  }

  finish(stage: FeatureStage): Named {
    const resolved = this.held!.history.addToGraph(stage);
    return { nits: resolved, resolved };
  }

  details(situation: Situation): Record<string, number> {
    const scale = scaleOf(situation);
    return { scale, samples: windowOf(situation.quality, scale) };
  }

  destroy(): void {
    this.held?.tracking.destroy();
    this.held?.history.destroy();
  }
}

export const temporal: Feature = {
  name: 'temporal',
  isEnabled: ({ content, state }) =>
    content.look.scene.render.temporal.enabled || state.switches.reference === true,
  idle: ({ isDraft }) => (isDraft ? 'the frame is a draft' : undefined),
  start: ({ kit }) => new Resolve(kit),
};
