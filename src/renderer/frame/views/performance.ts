/** Draws all that a plan has found, each before whatever shows it. The layout's own panes are left to the caller. */
import { listed } from '../../../shared/wording';
import type { Plan } from './plan';
import type { Source, Turn } from './source';
import { Subview } from './subview';

function followsFromCamera(source: Source, within = new Set<Source>()): boolean {
  if (within.has(source)) return false;
  within.add(source);
  return source instanceof Subview || source.inputs.some((each) => followsFromCamera(each, within));
}

class Round {
  /** The names of the sources in each. Cycles that share one are joined, or a wall of monitors would have hundreds. */
  cycles: (readonly string[])[] = [];

  private readonly done = new Set<Source>();
  private readonly waiting: Source[] = [];

  constructor(
    private readonly plan: Plan,
    private readonly turn: Turn,
  ) {}

  /** The screens come first, since they light all else. */
  play(): void {
    const { plan, turn } = this;
    for (const kind of ['plain', 'filmed'] as const) {
      const isOfKind = (source: Source): boolean =>
        followsFromCamera(source) === (kind === 'filmed');
      for (const source of plan.shown.keys()) if (isOfKind(source)) this.bring(source);
      for (const [world, lit] of plan.lit)
        world.glows.follow(
          lit.filter(([, source]) => isOfKind(source)),
          turn.work,
          kind,
        );
    }
  }

  bring(source: Source): void {
    const { done, waiting } = this;
    if (done.has(source) || !source.isDue) return;
    done.add(source);
    waiting.push(source);
    const late = new Set(source.inputs.filter((input) => waiting.includes(input)));
    const first = waiting.findIndex((each) => late.has(each));
    if (first >= 0) this.join(waiting.slice(first).map(({ name }) => name));
    for (const input of source.inputs) this.bring(input);
    waiting.pop();
    source.refresh(this.turn, late);
  }

  private join(names: readonly string[]): void {
    const met = this.cycles.filter((cycle) => cycle.some((name) => names.includes(name)));
    const apart = this.cycles.filter((cycle) => !met.includes(cycle));
    this.cycles = [...apart, [...new Set([...met.flat(), ...names])]];
  }
}

/** @param depth How often a still goes round a cycle of screens. */
export function perform(plan: Plan, turn: Turn, depth: number): void {
  if (turn.isStill) {
    for (const world of plan.lit.keys()) world.glows.reset();
    for (const view of plan.views.keys()) if (view.kind === 'camera') view.blank();
  }
  let round = new Round(plan, turn);
  round.play();
  for (let again = 1; turn.isStill && round.cycles.length > 0 && again < depth; again++)
    (round = new Round(plan, { ...turn, isEcho: true })).play();
  for (const view of plan.views.keys())
    if (view.kind === 'layout') for (const input of view.inputs) round.bring(input);
  for (const names of round.cycles) {
    const verb = names.length > 1 ? 'show each other' : 'shows itself';
    plan.notes.add(`${listed(names.toSorted())} ${verb}, one frame late`);
  }
}
