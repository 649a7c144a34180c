import type { Section, Size, ViewState } from '../../../shared/protocol/messages';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import { planeOf, type Projection, rebased, split } from '../camera';

/** In pixels: a little over the step to which each kind of rasterizer snaps a corner. */
const SNAP = { hardware: 1 / 128, software: 1 / 16 };

export interface Viewpoint
  extends Projection, Size, Pick<ViewState, 'cull' | 'detail' | 'section'> {
  readonly errorPerMetre: number;
  readonly fixedError: number;
  /** Whether each placement's level is chosen for the eye that it holds, for this one afresh, or with no memory. */
  readonly eyes: 'held' | 'renewed' | 'unused';
  /** In metres from the origin: a lamp's own bulb, which casts no shadow. */
  readonly bulb?: number;
  /** Of a view through an opening. Unlike a section, it shows no cut faces and changes no shadow. */
  readonly clip?: Section | null;
}

/** A rectangle of a viewpoint's pixels, from the top left. */
export interface Patch extends Size {
  readonly x: number;
  readonly y: number;
}

/** One that has the patch's pixels and no others. */
export function narrowed(viewpoint: Viewpoint, { x, y, width, height }: Patch): Viewpoint {
  const scales = [viewpoint.width / width, viewpoint.height / height];
  const shifts = [scales[0] - 1 - (2 * x) / width, 1 + (2 * y) / height - scales[1]];
  const toClip = viewpoint.toClip.map((value, i, all) =>
    i % 4 < 2 ? value * scales[i % 4] + all[i | 3] * shifts[i % 4] : value,
  );
  return { ...viewpoint, toClip, width, height };
}

/** The values of the shaders' `Viewpoint`. */
export function viewpointUniform(viewpoint: Viewpoint, isSoftware: boolean): object {
  const { toClip, errorPerMetre, fixedError, width, height, cull, detail, eyes } = viewpoint;
  const [origin, originRest] = split(viewpoint.origin);
  return {
    toClip,
    origin,
    originRest,
    errorPerMetre,
    fixedError,
    size: [width, height],
    section: planeOf(viewpoint.section, viewpoint.origin),
    clip: planeOf(viewpoint.clip ?? null, viewpoint.origin),
    bulb: viewpoint.bulb ?? 0,
    snap: isSoftware ? SNAP.software : SNAP.hardware,
    culls: Number(cull !== 'off'),
    level: detail === 'auto' ? NONE : detail,
    holdsEyes: Number(eyes !== 'unused'),
    trustsEyes: Number(eyes === 'held'),
  };
}

/** The values of the shaders' `Phase`, for a pyramid that was drawn in this way. */
export function phaseUniform(
  index: number,
  { origin, toClip }: Viewpoint,
  pyramid: (Projection & Size) | undefined,
): object {
  return {
    index,
    pyramidToClip: pyramid ? rebased(pyramid, origin) : toClip,
    pyramidView: [pyramid?.width ?? 0, pyramid?.height ?? 0],
  };
}
