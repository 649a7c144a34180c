/** What each pane of a layout looks at, and the pass that puts their pictures together. */
import type { Pane, Side } from '../../../shared/document/views/layout';
import { centredBox } from '../../../shared/geometry/box';
import { framed, type Pose } from '../../../shared/geometry/pose';
import { ORIGIN, type Vector } from '../../../shared/geometry/vector';
import type { Size, ViewState } from '../../../shared/protocol/messages';
import { runsByClock } from '../../../shared/views/camera-motion';
import { HOME } from '../../../shared/views/faces';
import type { Area } from '../../../shared/views/layouts';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { type Kit, tilesOf } from '../kit';
import type { Stage } from './stage';

/** Where each is seen from. */
const SIDES: Readonly<Record<Side, Vector>> = { top: [0, 1, 0], front: [0, 0, 1], side: [1, 0, 0] };

export interface Outlook extends Pick<ViewState, 'pose' | 'camera' | 'seat'> {
  readonly world: string;
  /** Another one is a cut. */
  readonly take: string;
  readonly runsByClock?: boolean;
}

function throughCamera(
  stage: Stage,
  state: ViewState,
  name: string | undefined,
): Outlook | undefined {
  const camera = stage.cameraNamed(stage.home, name);
  return (
    camera && {
      pose: stage.poseOf(stage.home, camera, state),
      ...{ camera: name!, seat: null, world: HOME, take: `camera ${name}` },
      runsByClock: runsByClock(camera),
    }
  );
}

function wholeWorldFrom(stage: Stage, side: Side, { width, height }: Size): Pose {
  const pose = { position: SIDES[side], target: ORIGIN, fov: 30, ortho: true };
  return framed(pose, stage.home.content.extent.box ?? centredBox([1, 1, 1]), width / height);
}

/** Nothing for a shader pane, a camera that is not there, or a seat that is empty. */
export function outlookOf(
  stage: Stage,
  state: ViewState,
  pane: Pane,
  size: Size,
): Outlook | undefined {
  if (pane.type === 'pane') return undefined;
  if (pane.type === 'camera') return throughCamera(stage, state, pane.camera);
  if (pane.type === 'parallel') {
    const pose = state.sides[pane.from] ?? wholeWorldFrom(stage, pane.from, size);
    return { pose, camera: null, seat: null, world: HOME, take: '' };
  }
  const [seat, { camera, override }] = [pane.seat - 1, state];
  const shot = stage.cast.shots.at(seat);
  if (seat > 0) return shot && { ...shot, camera, seat };
  const own = { world: HOME, take: '', ...shot, pose: state.pose, camera, seat: state.seat };
  return (override !== null && throughCamera(stage, state, override)) || own;
}

export interface Placing {
  readonly area: Area;
  readonly picture: GPUTexture | undefined;
  /** Whether it is a shader pane's, which is in linear colours and is shown whole. */
  readonly isPane: boolean;
}

/** The picture's widths and heights for each of the area's. A view's is cropped, and never shows bars. */
export function fittingIn({ area, picture, isPane }: Placing): [number, number] {
  if (!picture) return [0, 0];
  const wider = (area.width * picture.height) / (area.height * picture.width);
  return wider > 1 === isPane ? [wider, 1] : [1, 1 / wider];
}

export function addPlacing(
  kit: Kit,
  graph: GPUCommandGraph,
  placings: readonly Placing[],
  target: GPUTexture,
): void {
  const { width, height } = target;
  const ground = { area: { x: 0, y: 0, width, height }, picture: undefined, isPane: false };
  const pictureOut = graph.importTexture(target);
  const rule = Math.ceil(height / 900);
  const dispatches = [ground, ...placings].map((placing) => {
    const { area, picture, isPane } = placing;
    const values = {
      corner: [area.x, area.y],
      size: [area.width, area.height],
      fitting: fittingIn(placing),
      rule: [area.x + area.width < width ? rule : 0, area.y + area.height < height ? rule : 0],
      isLinear: Number(isPane),
    };
    const named = {
      placing: kit.uniform(graph, 'Placing', values),
      picture: graph.importTexture(picture ?? kit.blank),
      pictureSampler: kit.smoothSampler,
      pictureOut,
    };
    return { named, workgroups: tilesOf(area) };
  });
  kit.compute(graph, 'views/place', 'views/place.wgsl', dispatches);
}
