/** How many samples a picture gets, what the next should be, and the camera that takes it. */
import { cameraOf, clipOf } from './camera';
import type { Moment, Situation } from './feature';
import { type FrameRequest } from './frame-terms';
import { type Step, type Wish } from './progress';
import { samplingOf } from './reference/reference';
import type { RunningFeatures } from './running-features';
import { scaledSize, scaleOf } from './sampling';
import { windowOf } from './temporal/jitter';

export type Sight = Pick<Moment, 'camera' | 'viewpoint' | 'rendered'>;

/** The samples of a still picture. */
export function samplesOf(features: RunningFeatures, situation: Situation): number {
  if (features.runs('reference', situation)) return samplingOf(situation).window;
  const gathers = features.runs('temporal', situation);
  return gathers && !situation.state.shownTexture
    ? windowOf(situation.quality, scaleOf(situation))
    : 1;
}

export function wishOf(
  features: RunningFeatures,
  situation: Situation,
  request: FrameRequest,
  needsLight: boolean,
): Wish {
  const [{ state, isDraft }, { restart, reuses, isCentred }] = [situation, request];
  // Only the temporal resolve keeps the light, which a picture is finished from.
  const resolves = features.has('temporal');
  const repeats = !state.cadence || state.shownTexture || (needsLight && !resolves);
  return {
    window: samplesOf(features, situation),
    follows: state.debugView === 'motion' ? 'all' : resolves ? 'smooth' : 'none',
    otherwise: repeats ? 'repeats' : 'rests',
    restart,
    reuses,
    isCentred,
    isDraft,
  };
}

export function sightOf(situation: Situation, step: Step, { restart, haste }: FrameRequest): Sight {
  const { pose, width, height, cull, detail, section } = situation.state;
  const hurried = step.kind === 'moves' && haste && !haste.drafts && step.window > 1;
  const scale = Math.min(scaleOf(situation), hurried ? haste.scale : 1);
  const rendered = scaledSize(situation.state, scale);
  const camera = cameraOf(
    { pose, aspect: width / height, lines: height },
    { ...rendered, jitter: step.jitter },
    situation.content.extent.box,
  );
  const viewpoint = {
    cull,
    detail,
    section,
    clip: clipOf(pose),
    eyes: restart ?? 'held',
    ...camera,
  };
  return { camera, viewpoint, rendered };
}
