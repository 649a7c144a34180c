/** What a view starts from. */
import { DEFAULT_RENDER } from '../../shared/document/look/render';
import { DEFAULT_POSE } from '../../shared/geometry/pose';
import type { Scene, Size, ViewState } from '../../shared/protocol/messages';

export const NO_SCENE: Scene = {
  opening: 0,
  camera: undefined,
  materials: [],
  lights: [],
  sky: undefined,
  render: DEFAULT_RENDER,
};

/** What a view is left with when another world is opened. */
export const UNMARKED = {
  hiddenGroups: [],
  isolated: [],
  section: null,
  slice: 'off',
  exposure: {},
  selected: [],
  hovered: null,
  preview: null,
  override: null,
  sides: {},
  pointer: null,
} as const;

export const FIRST_STATE: Omit<ViewState, keyof Size> = {
  ...UNMARKED,
  pose: DEFAULT_POSE,
  debugView: 'off',
  overlay: null,
  focus: false,
  switches: {},
  camera: null,
  layout: 'auto',
  clock: { from: 0, runs: true },
  rates: true,
  seat: 0,
  quality: 'auto',
  renderScale: 'auto',
  paths: 'auto',
  grid: true,
  cull: 'occlusion',
  detail: 'auto',
  cadence: true,
  timing: false,
  shownTexture: null,
};
