import type { FeatureFacts, FeatureName } from '../../shared/protocol/features';
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import {
  type Feature,
  type FeatureStage,
  LIT_VIEWS,
  type Means,
  type Moment,
  type Occasion,
  type Running,
  type Settling,
  type Situation,
  type WorldStage,
} from './feature';
import type { Named } from './kit';
import { Absent } from './stand-ins';

function isEnabled(feature: Feature, situation: Situation): boolean {
  return (
    situation.state.switches[feature.name as FeatureName] ?? feature.isEnabled?.(situation) ?? true
  );
}

function reasonNotToRun(feature: Feature, situation: Situation): string | undefined {
  const { debugView } = situation.state;
  if (!isEnabled(feature, situation)) return 'it is switched off';
  if (debugView !== 'off' && !(feature.views ?? LIT_VIEWS).includes(debugView))
    return `the ${debugView} view is a diagnostic`;
  return feature.idle?.(situation);
}

export type Loans = ReadonlyMap<string, Running | undefined>;

/** The features of one view. One that does not run does not exist, and so holds and costs nothing. */
export class RunningFeatures {
  /** While it has them, it starts none of the features that are shared. */
  loans: Loans | undefined;

  private running = new Map<string, Running>();

  constructor(
    private readonly features: readonly Feature[],
    private readonly means: Means,
  ) {}

  get bytes(): number {
    return this.all.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  }

  get areUnsettled(): boolean {
    return this.all.some(({ isUnsettled }) => isUnsettled);
  }

  get areTracing(): boolean {
    return this.all.some(({ isTracing }) => isTracing);
  }

  get(name: FeatureName): Running | undefined {
    return this.running.get(name);
  }

  has(name: FeatureName): boolean {
    return this.running.has(name);
  }

  runs(name: FeatureName, situation: Situation): boolean {
    return !reasonNotToRun(this.named(name), situation);
  }

  /** Starts and ends features to suit. */
  follow(situation: Situation): void {
    const ended = this.running;
    this.running = new Map();
    for (const feature of this.features) {
      if (reasonNotToRun(feature, situation)) continue;
      const [own, loan] = [ended.get(feature.name), this.loans?.get(feature.name)];
      if (loan) this.running.set(feature.name, loan);
      if (feature.isShared && this.loans) continue;
      this.running.set(feature.name, own && !own.isLoan ? own : feature.start(this.means));
      ended.delete(feature.name);
    }
    for (const each of ended.values()) each.destroy?.();
  }

  lend(situation: Situation): Loans {
    this.loans = undefined;
    this.follow(situation);
    return new Map([...this.running].map(([name, each]) => [name, each.lend?.(situation)]));
  }

  /** Each takes over the other's, with all that it has gathered. */
  trade(other: RunningFeatures, name: FeatureName): void {
    const [given, taken] = [this.running.get(name), other.running.get(name)];
    for (const [{ running }, each] of [
      [this, taken],
      [other, given],
    ] as const) {
      if (each) running.set(name, each);
      else running.delete(name);
    }
  }

  /** Gives all that their passes follow from. */
  prepare(moment: Moment): unknown[] {
    return [
      ...(moment.addsSample ? this.prepareWorld(moment) : []),
      ...this.all.flatMap((each) => [each, ...(each.prepare?.(moment) ?? [])]),
    ];
  }

  prepareWorld(occasion: Occasion): unknown[] {
    return this.all.flatMap((each) => each.prepareWorld?.(occasion) ?? []);
  }

  /** Gives whether anything has changed. */
  async settle(settling: Settling): Promise<boolean> {
    let hasChanged = false;
    for (const each of this.all) hasChanged = (await each.settle?.(settling)) || hasChanged;
    return hasChanged;
  }

  /** What the shaders get before any feature has given its own. */
  defaults(graph: GPUCommandGraph): Named {
    const absent = new Absent(graph);
    return Object.fromEntries(
      this.features.flatMap(({ name, gives = [] }): [string, Named[string]][] => [
        [`HAS_${name.toUpperCase()}`, Number(this.running.has(name))],
        ...gives.map((binding): [string, Absent] => [binding, absent]),
      ]),
    );
  }

  kept(graph: GPUCommandGraph): Named {
    return Object.fromEntries(this.all.flatMap((each) => Object.entries(each.kept?.(graph) ?? {})));
  }

  /** Gives the stage as the last of them leaves it. */
  addWorldToGraph<Own extends WorldStage>(first: Own): Own {
    return this.all.reduce(
      (stage, each) => ({ ...stage, named: { ...stage.named, ...each.world?.(stage) } }),
      first,
    );
  }

  /** Likewise. */
  addToGraph(hook: 'sample' | 'finish', first: FeatureStage): FeatureStage {
    return this.all.reduce(
      (stage, each) => ({ ...stage, named: { ...stage.named, ...each[hook]?.(stage) } }),
      first,
    );
  }

  factsOf(name: FeatureName, situation: Situation): FeatureFacts {
    this.follow(situation);
    const [feature, running] = [this.named(name), this.running.get(name)];
    return {
      enabled: isEnabled(feature, situation),
      reason: reasonNotToRun(feature, situation) ?? null,
      bytes: running?.bytes ?? 0,
      details: running?.details?.(situation) ?? {},
    };
  }

  invalidate(): void {
    for (const each of this.all) each.invalidate?.();
  }

  destroy(): void {
    for (const each of this.all) each.destroy?.();
    this.running.clear();
  }

  private get all(): Running[] {
    return [...this.running.values()];
  }

  private named(name: FeatureName): Feature {
    return this.features.find((feature) => feature.name === name)!;
  }
}
