/** Gives each pane of a layout its view, and draws them into one picture. */
import type { FrameReading } from '../../../shared/protocol/measures';
import type { ViewState } from '../../../shared/protocol/messages';
import { type Area, areaOf, isWithin, MAIN_PANE } from '../../../shared/views/layouts';
import { type FrameRequest } from '../frame-terms';
import type { Kit } from '../kit';
import { addPlacing, outlookOf } from './panes';
import { Plan } from './plan';
import { tierOfCascade } from './rates';
import { Roster } from './roster';
import type { Source, Turn } from './source';
import { stateIn } from './stage';
import { Subview } from './subview';
import { type PlacedPane } from './transition';

export interface CastPane extends PlacedPane {
  readonly area: Area;
  readonly source: Source | undefined;
}

export interface Planned {
  readonly plan: Plan;
  readonly turn: Turn;
  readonly panes: readonly CastPane[];
  /** In the order of their submission. */
  readonly parts: (readonly [node: string, Promise<FrameReading>])[];
}

const NONE_LATE: ReadonlySet<Source> = new Set();

export function sourceOfPane(
  roster: Roster,
  { name, shows, envelope }: PlacedPane,
  state: ViewState,
  plan: Plan,
): Source | undefined {
  const [{ stage }, { width, height }] = [roster, areaOf(envelope, state)];
  if (shows.type === 'pane')
    return plan.sourceOf(stage.home, shows, { size: 1, lines: height, aspect: width / height });
  const outlook = outlookOf(stage, state, shows, { width, height });
  const world = outlook && stage.worlds.get(outlook.world);
  if (!world) return undefined;
  const [view, { pose, camera, seat }] = [roster.rootOf(name, world), outlook];
  const own = { ...state, width, height, pose, camera, seat };
  const others = name !== MAIN_PANE && {
    ...{ shownTexture: null, overlay: null },
    grid: state.grid && shows.type === 'parallel',
  };
  view.aim(stateIn(world, { ...own, ...others }));
  // The view's own pose stays the very object, by which its frame is asked about it.
  if (pose === state.pose) view.state = { ...view.state, pose };
  roster.noteTake(name, view, outlook.take);
  plan.addRoot(view);
  plan.hasMovingCamera ||= outlook.runsByClock === true;
  return view;
}

function tellTiers({ frame, world }: Subview): void {
  const start = frame.farShadowsStart;
  frame.faces.bodyTiers = world.bodies.items.map(({ id, tier }) => [id, tier]);
  frame.faces.farCascade = start === undefined ? start : { start, tier: tierOfCascade(start) };
}

export function drawPanes(
  kit: Kit,
  state: ViewState,
  request: FrameRequest,
  { panes, turn }: Planned,
  isGliding: boolean,
): void {
  const { target, pick } = request;
  const [{ area, source: first }] = panes;
  const fills = area.width === state.width && area.height === state.height;
  const isDirect = panes.length === 1 && fills && first instanceof Subview && !isGliding;
  const picked = pick && panes.findLast((pane) => isWithin(pane.area, ...pick.pixel));
  if (pick && !(picked?.source instanceof Subview)) pick.take(null);
  for (const pane of panes) {
    const view = pane.source;
    if (!(view instanceof Subview) || (pick && pane !== picked)) continue;
    view.compose(turn, NONE_LATE);
    if (state.debugView === 'rates') tellTiers(view);
    if (isDirect) view.dropTarget();
    const within = (axis: 0 | 1, corner: number, most: number): number =>
      Math.min(pick!.pixel[axis] - corner, most - 1);
    const own: FrameRequest = {
      ...request,
      target: isDirect || !target ? target : view.ownTarget(turn),
      pick: pick && {
        ...pick,
        pixel: [
          within(0, pane.area.x, view.state.width),
          within(1, pane.area.y, view.state.height),
        ],
      },
    };
    for (const reading of view.draw(turn, own)) turn.submitted(view.name, reading);
  }
  if (isDirect || !target) return;
  const placings = panes.flatMap(({ area: at, source, shows, rect }) =>
    rect[2] * rect[3] > 0
      ? { area: at, picture: source?.picture, isPane: shows.type === 'pane' }
      : [],
  );
  addPlacing(kit, turn.work.graph, placings, target);
}
