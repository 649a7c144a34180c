/** Joins the tools to the editor, and tells React what they show. */
import { create } from 'zustand';

import { DEFAULT_POSE } from '../../../shared/geometry/pose';
import type { Editor, Point } from '../../tools/bench';
import type { Overlay } from '../../tools/overlay';
import { takeFileBoxes } from '../../tools/scene/wires';
import { FIRST_SETTINGS, type Settings } from '../../tools/settings';
import { Toolbox } from '../../tools/toolbox';
import { connection } from '../connection';
import { edits, useDocument } from '../document';
import { isFollowed, playStatus } from '../play/play-store';
import { toast, useEditor } from '../store';
import { choose, useOthers } from '../subjects';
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
  overlay: { marks: [], handles: [], hot: undefined, hint: '', activity: 'idle' },
  menuAt: undefined,
}));

const NO_SIGHT = {
  pose: DEFAULT_POSE,
  section: null,
  isolated: [],
  hiddenGroups: [],
  preview: null,
};

/** Kept by an observer, since reading it from the canvas would force a layout with every call. */
let size = { width: 1, height: 1 };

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

useViewport.subscribe(({ view }, before) => view !== before.view && refresh());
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
