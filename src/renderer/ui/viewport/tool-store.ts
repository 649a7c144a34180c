/** Joins the tools to the editor, and tells React what they show. */
import { create } from 'zustand';

import { areSame } from '../../../shared/causes';
import { DEFAULT_POSE } from '../../../shared/geometry/pose';
import type { PaneFacts } from '../../../shared/protocol/views';
import type { Editor, Point } from '../../tools/bench';
import type { Overlay } from '../../tools/overlay';
import { takeFileBoxes } from '../../tools/scene/wires';
import { FIRST_SETTINGS, type Settings } from '../../tools/settings';
import { Toolbox } from '../../tools/toolbox';
import { showsMovingCamera } from '../../tools/views/cameras';
import { connection } from '../connection';
import { edits, useDocument } from '../document';
import { isFollowed, playStatus } from '../play/play-store';
import { toast, useEditor } from '../store';
import { choose, useOthers } from '../subjects';
import { touch } from '../views/pane-pointer';
import { canvas } from './canvas';
import { glideTo } from './glide';
import { useViewport } from './view-store';

interface ToolState {
  readonly settings: Settings;
  readonly overlay: Overlay;
  /** Where a context menu was last asked for. It is a new object each time. */
  readonly menuAt: Point | undefined;
}

export const useTools = create<ToolState>(() => ({
  settings: FIRST_SETTINGS,
  overlay: {
    marks: [],
    handles: [],
    panes: [],
    active: '',
    hot: undefined,
    hint: '',
    activity: 'idle',
  },
  menuAt: undefined,
}));

const NO_SIGHT = {
  pose: DEFAULT_POSE,
  section: null,
  isolated: [],
  hiddenGroups: [],
  preview: null,
  sides: {},
  override: null,
  layout: 'auto',
};

/** Kept by an observer, since reading it from the canvas would force a layout with every call. */
let size = { width: 1, height: 1 };

let known: { causes: readonly unknown[]; panes: readonly PaneFacts[] } | undefined;

/** A tool asks many times for each event. A camera that moves has gone on with each frame. */
function panes(): readonly PaneFacts[] {
  const { viewer, view, reading } = useViewport.getState();
  if (!viewer || !view) return [];
  const causes = [view, reading, size];
  if (known && areSame(causes, known.causes)) return known.panes;
  const [across, down] = [
    (x: number): number => (x * size.width) / view.width,
    (y: number): number => (y * size.height) / view.height,
  ];
  const inCssPixels = ({ x, y, width, height, ...rest }: PaneFacts): PaneFacts => ({
    ...rest,
    x: across(x),
    y: down(y),
    width: across(width),
    height: down(height),
  });
  known = { causes, panes: viewer.panes().map(inCssPixels) };
  return known.panes;
}

const editor: Editor = {
  edits,
  work: () => useDocument.getState(),
  enter: (entered) => useDocument.setState({ entered }),
  others: () => useOthers.getState().others,
  chooseOthers: choose,
  isPlaying: () => playStatus() !== undefined,
  sight: () => useViewport.getState().view ?? NO_SIGHT,
  show({ pose, ...rest }) {
    const moves = pose && !isFollowed(playStatus());
    useViewport.getState().viewer?.change(moves ? { pose, ...rest } : rest);
  },
  glideTo: async (pose) => (isFollowed(playStatus()) ? undefined : glideTo(pose)),
  size: () => size,
  panes,
  poseOf: (camera) => useViewport.getState().viewer?.poseOf(camera),
  touch,
  boundsOf: (ids) => useViewport.getState().viewer?.boundsOf(ids),
  cast: async (rays, scope) => (await connection).host.cast(rays, scope),
  drawnAt: async ({ x, y }) =>
    (await useViewport.getState().viewer?.pick(x * devicePixelRatio, y * devicePixelRatio))?.id,
  creationBounds: async (name) => (await connection).host.creationBounds(name),
  tell: (text) => toast('notice', text),
  random: Math.random,
};

let isRefreshDue = false;

/** Once before the next paint, however many changes come. */
function refresh(): void {
  if (toolbox.isBusy) canvas.ariaBusy = 'true';
  if (isRefreshDue) return;
  isRefreshDue = true;
  requestAnimationFrame(() => {
    isRefreshDue = false;
    const overlay = toolbox.overlay();
    canvas.dataset.activity = overlay.hot ? 'grabbable' : overlay.activity;
    canvas.ariaBusy = String(toolbox.isBusy);
    useTools.setState({ overlay });
  });
}

export const toolbox: Toolbox = new Toolbox(editor, {
  onChange() {
    const settings = toolbox.bench.settings();
    if (settings !== useTools.getState().settings) useTools.setState({ settings });
    refresh();
  },
  onMenu: (at) => useTools.setState({ menuAt: { ...at } }),
});

new ResizeObserver(() => {
  if (canvas.clientWidth > 0) size = { width: canvas.clientWidth, height: canvas.clientHeight };
  refresh();
}).observe(canvas);

useViewport.subscribe(({ view, reading }, before) => {
  const followsCamera =
    view?.override !== null ||
    known?.panes.some(({ shows }) => shows.type === 'camera') ||
    showsMovingCamera(toolbox.bench);
  if (view !== before.view || (followsCamera && reading !== before.reading)) refresh();
});
useEditor.subscribe(({ status }, before) => {
  if (status !== before.status && takeFileBoxes(status?.fileBoxes ?? {})) refresh();
});
useOthers.subscribe(({ others }) => {
  const chosen = others.find(([top, , part]) => top === 'creations' && !part);
  if (chosen) toolbox.adjust({ scattered: String(chosen[1]) });
  refresh();
});
useDocument.subscribe(({ arrivals }, before) => {
  if (arrivals !== before.arrivals) toolbox.reset();
  refresh();
});
