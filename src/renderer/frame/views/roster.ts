/** Owns the views of one ensemble: makes them when a plan first needs them, and lets them go. */
import type { FeatureName } from '../../../shared/protocol/features';
import { magnitude, subtract } from '../../../shared/geometry/vector';
import { MAIN_PANE } from '../../../shared/views/layouts';
import { Frame } from '../frame';
import type { FrameOptions } from '../frame-terms';
import { nodeName, type Plan, type Troupe } from './plan';
import type { Stage } from './stage';
import { Subview } from './subview';
import type { ShownWorld } from './world';

/** In the frames' seconds. A view that has been out of sight for longer gives up its memory. */
const PATIENCE = 3;

/** In metres: a camera that comes out of a cut this near to a view through a portal has gone through that. */
const CROSSED = 3;

const OUTPUTS = { layout: undefined, camera: 'film', opening: 'nits', sky: 'nits' } as const;

export class Roster implements Troupe {
  /** The first seat's view of the open world. It is always there, and the editor's questions go to it. */
  readonly main: Subview;
  readonly films = new Map<string, Subview>();
  readonly onNews: () => void;

  /** By the pane's name and the world's key. */
  private readonly roots = new Map<string, Subview>();
  /** By the pane's name: its view in the last frame, and the take that this had. */
  private takes = new Map<string, readonly [Subview, string]>();

  constructor(
    readonly stage: Stage,
    private readonly options: FrameOptions,
  ) {
    this.onNews = () => options.onNews?.();
    this.main = this.rootOf(MAIN_PANE, stage.home);
  }

  get all(): Subview[] {
    const within = (held: Map<string, Subview>): Subview[] =>
      [...held.values()].flatMap((view) => [view, ...within(view.children)]);
    return [...within(this.roots), ...within(this.films)];
  }

  viewIn(...[held, key, { kind, name, world, scale }]: Parameters<Troupe['viewIn']>): Subview {
    if (held.has(key) && held.get(key)!.world !== world) this.drop(held, key);
    if (!held.has(key)) {
      const { kit } = this.stage;
      const frame = new Frame(kit, world.content, {
        ...this.options,
        scale,
        output: OUTPUTS[kind],
      });
      held.set(key, new Subview(kind, name, world, frame, kit.device));
    }
    return held.get(key)!;
  }

  rootOf(pane: string, world: ShownWorld): Subview {
    const name = pane === MAIN_PANE ? '' : nodeName('layout', pane);
    return this.viewIn(this.roots, JSON.stringify([pane, world.key]), {
      kind: 'layout',
      name,
      world,
    });
  }

  /** For a pane's view, once it has been aimed. Through a portal, the light and the exposure go on as they were. */
  noteTake(pane: string, view: Subview, take: string): void {
    const [before, earlier] = this.takes.get(pane) ?? [view, take];
    this.takes.set(pane, [view, take]);
    if (before === view && earlier === take) return;
    view.frame.cut();
    if (before !== view) view.frame.trade(before.frame, 'exposure');
    const portal = [...before.children.values()].find(
      ({ world, state, picture }) =>
        picture &&
        world === view.world &&
        magnitude(subtract(state.pose.position, view.state.pose.position)) < CROSSED,
    );
    const lender = portal?.lender;
    if (lender && lender.kind !== 'layout')
      for (const name of ['sky', 'indirect'] satisfies FeatureName[])
        view.frame.trade(lender.frame, name);
  }

  /** @param isFinal Whether all that the plan lacks goes at once. */
  keep(plan: Plan, isFinal: boolean): void {
    const { now, worlds } = this.stage;
    for (const view of plan.views.keys()) view.seenAt = now;
    const sweep = (held: Map<string, Subview>): void => {
      for (const [key, view] of held) {
        const isGone = worlds.get(view.world.key) !== view.world;
        const isStale = isFinal || now - view.seenAt > PATIENCE;
        const isLeft = view.kind === 'layout';
        if (view !== this.main && !plan.views.has(view) && (isGone || isStale || isLeft))
          this.drop(held, key);
        else sweep(view.children);
      }
    };
    [this.roots, this.films].forEach(sweep);
    const kept = new Set(this.all);
    this.takes = new Map([...this.takes].filter(([, [view]]) => kept.has(view)));
    for (const view of kept) if (!kept.has(view.lender)) view.lender = view;
  }

  destroy(): void {
    for (const held of [this.roots, this.films])
      for (const key of held.keys()) this.drop(held, key);
  }

  private drop(held: Map<string, Subview>, key: string): void {
    const view = held.get(key)!;
    for (const inner of view.children.keys()) this.drop(view.children, inner);
    view.destroy();
    held.delete(key);
  }
}
