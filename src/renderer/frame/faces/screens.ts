/** What a screen shows, and the lamp that stands for its light. */
import { linearColor, luminanceOf } from '../../../shared/document/color';
import type { Spot } from '../../../shared/document/look/light';
import type { Screen } from '../../../shared/document/views/faces';
import type { Input } from '../../../shared/document/views/shader-pane';
import { IDENTITY } from '../../../shared/geometry/affine';
import { add, ORIGIN, perAxis, scaled, type Vector } from '../../../shared/geometry/vector';
import type { Scene, Size } from '../../../shared/protocol/messages';
import { type Rectangle, rectangleOf } from '../../../shared/views/faces';
import { idOfImage, idOfWriting } from '../../../shared/views/writing';
import type { Images } from '../materials/images';
import { FACING } from './constants';
import { type Fitting, fittingOf, fittingOfWriting, type ShownFace } from './values';

/** Of a screen's width and height: the most that its letters take. */
const WRITTEN = 0.86;

/** In roots of a screen's area: its lamp stands clear of the wall behind, and reaches to where it gives 0.2% of its nits. */
const LAMP = { ahead: 0.03, range: 12 };

export interface Glow extends Spot {
  readonly screen: string;
  /** In square metres. */
  readonly area: number;
  /** In candela. */
  readonly strength: Vector;
}

/** Nothing for a screen whose picture never changes. */
export function liveInputOf(screen: Screen): Input | undefined {
  return screen.type === 'camera' || screen.type === 'video' || screen.type === 'pane'
    ? screen
    : undefined;
}

function imageOf(screen: Screen, images: Images): ReturnType<Images['get']> {
  if (screen.type === 'text') return images.get(idOfWriting(screen));
  return screen.type === 'image' ? images.get(idOfImage(screen.file ?? '')) : undefined;
}

export function fittingOn(screen: Screen, rectangle: Rectangle, picture: Size): Fitting {
  if (screen.type === 'text') return fittingOfWriting(rectangle, picture, screen, WRITTEN);
  return fittingOf(rectangle, picture, 'fit' in screen ? screen.fit : 'cover');
}

/** The share of a screen that its picture takes. */
export function filledBy([across, down]: Fitting): number {
  return Math.min(0.5 / across, 1) * Math.min(-0.5 / down, 1);
}

type Look = Pick<ShownFace, 'kind' | 'picture' | 'fitting' | 'tint' | 'ground'>;

/** Every view of a screen asks for it in every frame. */
const looks = new WeakMap<Rectangle, Look>();

/** @param live Its picture, if that changes. */
export function lookOfScreen(
  screen: Screen,
  rectangle: Rectangle,
  images: Images,
  live?: GPUTexture,
): Look {
  const picture = live ?? imageOf(screen, images)?.texture;
  const known = looks.get(rectangle);
  if (known && known.picture === picture) return known;
  return looks.set(rectangle, lookWith(screen, rectangle, picture)).get(rectangle)!;
}

function lookWith(screen: Screen, rectangle: Rectangle, picture: GPUTexture | undefined): Look {
  const tint = scaled(linearColor(screen.color), screen.luminance);
  const isText = screen.type === 'text';
  const ground = isText ? scaled(linearColor(screen.background), screen.luminance) : ORIGIN;
  if (!picture) return { kind: 'plain', tint, ground: screen.type === 'color' ? tint : ground };
  const fitting = fittingOn(screen, rectangle, picture);
  return { kind: isText ? 'letters' : 'picture', picture, fitting, tint, ground };
}

function meanNitsOf(screen: Screen, rectangle: Rectangle, images: Images): Vector {
  const { kind, fitting, tint = ORIGIN, ground = ORIGIN } = lookOfScreen(screen, rectangle, images);
  if (liveInputOf(screen)) return scaled(tint, FACING.STEADY_GLOW / 100);
  if (!fitting) return ground;
  const { texel } = imageOf(screen, images)!;
  const shareOf = (i: number): number => filledBy(fitting) * texel[kind === 'letters' ? 1 : i];
  return perAxis((i) => ground[i] + (tint[i] - ground[i]) * shareOf(i));
}

/** In the world, at rest. */
export function glowsOf({ views, carriers = [] }: Scene, images: Images): Glow[] {
  return Object.entries(views?.screens ?? {}).flatMap(([name, screen]): Glow | [] => {
    const { parent, slot } = screen;
    const outer =
      parent === undefined ? IDENTITY : carriers.find(({ id }) => id === parent)?.toWorld;
    if (!outer || screen.hidden || !screen.lights) return [];
    const rectangle = rectangleOf(screen, outer);
    const [{ origin, z }, area] = [rectangle.frame, 4 * rectangle.half[0] * rectangle.half[1]];
    const [strength, side] = [scaled(meanNitsOf(screen, rectangle, images), area), Math.sqrt(area)];
    if (luminanceOf(strength) === 0) return [];
    return {
      ...{ type: 'spot', screen: name, area, strength, parent, slot, shadows: false },
      position: [...add(origin, scaled(z, LAMP.ahead * side))],
      direction: [...z],
      intensity: luminanceOf(strength),
      color: screen.color,
      range: LAMP.range * side,
      radius: side / Math.sqrt(Math.PI),
      ...{ angle: 90, softness: 1 },
    };
  });
}
