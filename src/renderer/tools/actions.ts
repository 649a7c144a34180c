/** What each of the viewport's keys and buttons does. */
import { isEmpty, NOTHING_SELECTED } from '../../shared/document/selection';
import { clamp } from '../../shared/geometry/vector';
import type { Bench } from './bench';
import { frameSubject } from './camera/framing';
import type { Navigator } from './camera/navigator';
import type { Soon } from './gesture';
import type { PointEditor } from './handles/point-editor';
import type { ActionName } from './key-table';
import type { PointerRouter, Routes } from './pointer-router';
import { isFreePlacement, shownCopy } from './scene/entered';
import { enter, isPlacedOther, leave } from './select/choosing';
import { RADII, radiusNameOf, TOOL_BLENDS, TOOL_NAMES, type ToolName } from './settings';
import { toggleFigure } from './survey/figure';
import { sectionSubject, startSection } from './survey/section-tool';
import { GESTURES, type GizmoKind } from './transform/gizmo';
import { nudge } from './transform/nudge';
import { selectionSubject } from './transform/selection-subject';
import type { Subject } from './transform/subject';
import { chosenCameras } from './views/cameras';

export interface Parts extends Routes {
  readonly router: PointerRouter;
  readonly points: PointEditor;
}

/** @param isLarge Whether Shift is held. */
type Action = (isLarge: boolean) => Soon;

const SELECTING: readonly ToolName[] = ['select', 'move', 'turn', 'scale'];
const SCULPTING: readonly ToolName[] = ['shape', 'brush', 'draw'];

const ORBIT_STEP = 15;
const ZOOM_STEP = 150;
const SIZE_STEP = 1.2;

export function isSelecting(tool: ToolName): boolean {
  return SELECTING.includes(tool);
}

/** The placement that Tab enters: the selected one, or a copy of the selected node's creation. */
export function placementToEnter(bench: Bench): number | undefined {
  const work = bench.work();
  const { placements, nodes } = work.selection;
  const id = nodes[0] ? shownCopy(work, nodes[0].creation)?.id : placements.at(-1);
  return id !== undefined && isFreePlacement(work.document, id) ? id : undefined;
}

function each<Name extends string>(
  names: readonly Name[],
  act: (name: Name) => Soon,
): Record<Name, Action> {
  const entries = names.map((name): [Name, Action] => [name, () => act(name)]);
  return Object.fromEntries(entries) as Record<Name, Action>;
}

type CameraAction =
  | 'frame'
  | 'front'
  | 'right'
  | 'top'
  | 'projection'
  | Extract<ActionName, `${'orbit' | 'zoom'}${string}`>;

function cameraActions(bench: Bench, navigator: Navigator): Record<CameraAction, Action> {
  return {
    frame: () => frameSubject(bench),
    front: () => navigator.lookFrom([0, 0, 1]),
    right: () => navigator.lookFrom([1, 0, 0]),
    top: () => navigator.lookFrom([0, 1, 0]),
    projection: () => navigator.toggleProjection(),
    orbitLeft: () => navigator.orbit(-ORBIT_STEP, 0),
    orbitRight: () => navigator.orbit(ORBIT_STEP, 0),
    orbitUp: () => navigator.orbit(0, ORBIT_STEP),
    orbitDown: () => navigator.orbit(0, -ORBIT_STEP),
    zoomIn: () => navigator.zoom(bench.lens().centre, -ZOOM_STEP),
    zoomOut: () => navigator.zoom(bench.lens().centre, ZOOM_STEP),
  };
}

export function actionsOf(parts: Parts): Record<ActionName, Action> {
  const { bench, navigator, underway, router, points } = parts;
  const toggle = (key: 'ghosts' | 'lightIcons' | 'surfaceSnap'): void =>
    bench.adjust({ [key]: !bench.settings()[key] });

  function subject(kind: GizmoKind): Subject | undefined {
    if (bench.settings().tool === 'section') return sectionSubject(bench);
    return (kind === 'move' && points.subject) || selectionSubject(bench);
  }

  function choose(tool: ToolName): void {
    const ends = tool === 'section' && bench.settings().tool === tool && bench.sight().section;
    if (ends) bench.show({ section: null });
    else if (tool === 'section' && !bench.sight().section) startSection(bench);
    bench.adjust({ tool: ends ? 'move' : tool });
  }

  function resize(factor: number): void {
    const name = radiusNameOf(bench.settings().tool);
    bench.adjust({ [name]: clamp(bench.settings()[name] * factor, RADII.least, RADII.most) });
  }

  /** With the pointer elsewhere, it waits for a typed value. */
  function transform(kind: GizmoKind, duplicates = false): void {
    const held = duplicates ? selectionSubject(bench) : subject(kind);
    const { pointer } = router;
    if (!held) return bench.tell(`Select something to ${duplicates ? 'duplicate' : kind} first.`);
    if (held.onlyTurns && kind !== 'turn')
      return bench.tell('There is no place or size to a sun. Drag its icon, or turn it with R.');
    const { x, y } = pointer ?? bench.lens().centre;
    underway.begin(
      new GESTURES[kind](bench, held, { x, y, alt: duplicates }),
      { x, y },
      pointer ? 'following' : 'typing',
    );
  }

  const nudging =
    (way: 'right' | 'up' | 'forward', sign: number): Action =>
    (isLarge) => {
      const held = subject('move');
      return held && nudge(bench, held, way, sign * (isLarge ? 10 : 1));
    };

  async function enterOrLeave(): Promise<void> {
    if (bench.work().entered !== undefined) return leave(bench);
    const id = placementToEnter(bench);
    if (id === undefined) return;
    if (bench.work().selection.nodes.length > 0) bench.enter(id);
    else await enter(bench, id);
  }

  async function confirm(): Promise<void> {
    const { entered } = bench.work();
    const enters = entered === undefined && placementToEnter(bench) !== undefined;
    if (isSelecting(bench.settings().tool) && enters) return enterOrLeave();
    const { centre } = bench.lens();
    const gesture = await parts.tool().press?.(centre);
    if (!gesture) return parts.tool().click?.(centre);
    if (gesture.afterClick === 'following') underway.begin(gesture, centre, 'following');
    else await gesture.finish();
  }

  async function back(): Promise<void> {
    const { selection, entered } = bench.work();
    if (parts.tool().clear?.()) return;
    if (!isSelecting(bench.settings().tool)) return bench.adjust({ tool: 'move' });
    if (!isEmpty(selection)) await bench.edits.select(NOTHING_SELECTED);
    else if (bench.others().some(isPlacedOther)) await bench.chooseOthers([]);
    else if (entered !== undefined) await leave(bench);
    else if (bench.sight().override !== null) bench.show({ override: null });
  }

  /** Through the chosen camera, or else the world's first. */
  function lookThrough(): void {
    const [first] = Object.keys(bench.work().document.cameras ?? {});
    const [chosen, { override }] = [chosenCameras(bench).at(0)?.path[1], bench.sight()];
    const wanted = (chosen ?? override ?? first) as string | undefined;
    if (wanted === undefined) bench.tell('There is no camera. The Add menu makes one.');
    else bench.show({ override: wanted === override ? null : wanted });
  }

  return {
    ...each(TOOL_NAMES, choose),
    ...each(TOOL_BLENDS, (blend) => {
      const { tool } = bench.settings();
      bench.adjust({ blend, tool: SCULPTING.includes(tool) ? tool : 'shape' });
    }),
    ...cameraActions(bench, navigator),
    smaller: () => resize(1 / SIZE_STEP),
    larger: () => resize(SIZE_STEP),
    symmetry: () => bench.adjust({ symmetry: bench.settings().symmetry.length > 0 ? [] : ['x'] }),
    moveNow: () => transform('move'),
    turnNow: () => transform('turn'),
    scaleNow: () => transform('scale'),
    duplicateNow: () => transform('move', true),
    axes: () => bench.adjust({ axes: bench.settings().axes === 'world' ? 'local' : 'world' }),
    snap() {
      const snaps = !bench.settings().gridSnap;
      bench.adjust({ gridSnap: snaps, angleSnap: snaps });
    },
    surfaceSnap: () => toggle('surfaceSnap'),
    nudgeLeft: nudging('right', -1),
    nudgeRight: nudging('right', 1),
    nudgeUp: nudging('up', 1),
    nudgeDown: nudging('up', -1),
    nudgeAway: nudging('forward', 1),
    nudgeNearer: nudging('forward', -1),
    nextPoint: () => points.step(1),
    previousPoint: () => points.step(-1),
    insertPoint: () => points.insertAfterActive(),
    enterOrLeave,
    confirm,
    back,
    lookThrough,
    fourWay: () =>
      bench.show({ layout: bench.sight().layout === 'four-way' ? 'auto' : 'four-way' }),
    ghosts: () => toggle('ghosts'),
    lightIcons: () => toggle('lightIcons'),
    figure: () => toggleFigure(bench),
  };
}
