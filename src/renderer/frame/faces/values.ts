/** A face in the shaders' terms. */
import type { Writing } from '../../../shared/document/views/faces';
import { IDENTITY, toMatrix } from '../../../shared/geometry/affine';
import { dot, ORIGIN, subtract, type Vector } from '../../../shared/geometry/vector';
import type { Size } from '../../../shared/protocol/messages';
import { type Tier, TIERS } from '../../../shared/protocol/views';
import type { Rectangle } from '../../../shared/views/faces';
import type { Area } from '../../../shared/views/layouts';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import { FACE_KINDS, type FaceKind, FACING } from './constants';

/** From a face's own frame to its picture: two factors, and then two offsets. */
export type Fitting = readonly [number, number, number, number];

/** What one picture has of a face. */
export interface ShownFace {
  readonly kind: FaceKind;
  readonly isOpening?: boolean;
  readonly number?: number;
  /** The sky has none. */
  readonly rectangle?: Rectangle;
  /** As shares of the picture: where it may be, with its margin. */
  readonly bounds: Area;
  /** In metres around it. While any of that is in sight, it counts as seen. */
  readonly margin?: number;
  readonly picture?: GPUTexture;
  readonly fitting?: Fitting;
  /** Of an opening, from positions relative to an eye. */
  readonly toPicture?: (eye: Vector) => readonly number[];
  readonly tint?: Vector;
  readonly ground?: Vector;
  readonly isLive?: boolean;
  /** How much of the viewer's bloom it is spared. */
  readonly veil?: number;
  readonly tier?: Tier;
  readonly opacity?: number;
  readonly depth?: number;
}

/** In pixels: jitter and rounding take a face no farther than this from where it is worked out to be. */
const SLACK = 2;

const NO_MATRIX = toMatrix(IDENTITY);

export function sharesOf({ x, y, width, height }: Area, whole: Size): Area {
  const [left, top] = [Math.max(x - SLACK, 0) / whole.width, Math.max(y - SLACK, 0) / whole.height];
  return {
    x: left,
    y: top,
    width: Math.min((x + width + SLACK) / whole.width, 1) - left,
    height: Math.min((y + height + SLACK) / whole.height, 1) - top,
  };
}

export function fittingOf(
  { half }: Pick<Rectangle, 'half'>,
  { width, height }: Size,
  fit: 'contain' | 'cover' | 'stretch',
): Fitting {
  const wider = (half[0] * height) / (half[1] * width);
  const [across, down] =
    fit === 'stretch' ? [1, 1] : wider > 1 === (fit === 'contain') ? [wider, 1] : [1, 1 / wider];
  return [across / 2, -down / 2, 0.5, 0.5];
}

/** @param filled The most of the face's width and height that the letters take. */
export function fittingOfWriting(
  { half }: Pick<Rectangle, 'half'>,
  picture: Size,
  { align }: Writing,
  filled = 1,
): Fitting {
  const [across, down] = fittingOf({ half }, picture, 'contain');
  const aside = { left: 1, centre: 0, right: -1 }[align] * (across - 0.5);
  return [across / filled, down / filled, 0.5 + aside, 0.5];
}

function toOwnOf({ frame: { x, y, z, origin }, half }: Rectangle, eye: Vector): number[] {
  const way = subtract(eye, origin);
  const wide = half[0];
  const tall = half[1];
  // prettier-ignore
  return [
    x[0] / wide, y[0] / tall, z[0], 0,
    x[1] / wide, y[1] / tall, z[1], 0,
    x[2] / wide, y[2] / tall, z[2], 0,
    dot(x, way) / wide, dot(y, way) / tall, dot(z, way), 1,
  ];
}

/**
 * The values of the shaders' `Face`.
 * @param pictures Those of all screens, in the order in which they are bound.
 */
export function faceValues(face: ShownFace, eye: Vector, pictures: readonly GPUTexture[]): object {
  const { STEADY_FACE, LIVE_FACE, VEILED_FACE } = FACING;
  const { rectangle, bounds, margin = 0, veil = 0, picture } = face;
  return {
    toOwn: rectangle ? toOwnOf(rectangle, eye) : NO_MATRIX,
    toPicture: face.toPicture?.(eye) ?? NO_MATRIX,
    bounds: [bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height],
    fitting: face.fitting ?? [0, 0, 0, 0],
    tint: face.tint ?? ORIGIN,
    kind: FACE_KINDS.indexOf(face.kind),
    ground: face.ground ?? ORIGIN,
    mark: face.isLive ? LIVE_FACE + Math.round(veil * (VEILED_FACE - LIVE_FACE)) : STEADY_FACE,
    reach: rectangle ? [1 + margin / rectangle.half[0], 1 + margin / rectangle.half[1]] : [1, 1],
    number: face.number ?? 0,
    tier: face.tier === undefined ? 0 : 1 + TIERS.indexOf(face.tier),
    opacity: face.opacity ?? 1,
    depth: face.depth ?? 0,
    picture: face.isOpening ? NONE : Math.max(pictures.indexOf(picture!), 0),
  };
}
