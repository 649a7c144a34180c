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
  hasCycle = false;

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
    const { done, waiting, plan } = this;
    if (done.has(source) || !source.isDue) return;
    done.add(source);
    waiting.push(source);
    const late = new Set(source.inputs.filter((input) => waiting.includes(input)));
    for (const input of late) {
      const names = waiting.slice(waiting.indexOf(input)).map(({ name }) => name);
      const verb = names.length > 1 ? 'show each other' : 'shows itself';
      plan.notes.add(`${listed(names)} ${verb}, one frame late`);
      this.hasCycle = true;
    }
    for (const input of source.inputs) this.bring(input);
    waiting.pop();
    source.refresh(this.turn, late);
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
  for (let again = 1; turn.isStill && round.hasCycle && again < depth; again++)
    (round = new Round(plan, { ...turn, isEcho: true })).play();
  for (const view of plan.views.keys())
    if (view.kind === 'layout') for (const input of view.inputs) round.bring(input);
}
