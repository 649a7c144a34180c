/** How a view is cut into clusters, and the order that lamps have in their masks. */
import {
  type Box,
  cornersOf,
  enclosingAll,
  grown,
  pointBox,
  sizeOf,
} from '../../../shared/geometry/box';
import { axesOf } from '../../../shared/geometry/pose';
import { dot, subtract } from '../../../shared/geometry/vector';
import { LAMP_SLICES } from '../constants';
import type { Moment } from '../feature';
import type { ShaderLight } from './lighting';

export const WORD_BITS = 32;

/** A tile is at least this many pixels wide, and a picture at most this many tiles. */
const TILES = { leastPixels: 16, mostAcross: 64 };

export interface Lamps {
  readonly suns: number;
  /** Their places among the lights. Each word's worth stand together, so that most words of a mask are empty. */
  readonly order: Uint32Array;
  /** Of all that they light. */
  readonly bounds: Box | undefined;
  /** The median, in metres. */
  readonly usualRange: number;
}

/** The shaders' `Clustering`. */
export interface Clustering {
  readonly suns: number;
  readonly lamps: number;
  readonly tiles: readonly [number, number];
  readonly blocks: number;
  readonly stride: number;
  readonly nearest: number;
  readonly evenDepth: number;
  readonly slicesPerOctave: number;
}

/** Halves them across their longest side, at a whole number of words, until each part is one word. */
function gather(places: Uint32Array, lights: readonly ShaderLight[]): void {
  if (places.length <= WORD_BITS) return;
  const size = sizeOf(enclosingAll(Array.from(places, (i) => pointBox(lights[i].position)))!);
  const axis = size.indexOf(Math.max(...size));
  places.sort((a, b) => lights[a].position[axis] - lights[b].position[axis]);
  const middle = WORD_BITS * Math.ceil(places.length / (2 * WORD_BITS));
  gather(places.subarray(0, middle), lights);
  gather(places.subarray(middle), lights);
}

/** @param lights With the suns first. */
export function lampsOf(lights: readonly ShaderLight[]): Lamps {
  const lamps = lights.filter(({ range }) => range > 0);
  const suns = lights.length - lamps.length;
  const order = Uint32Array.from(lamps, (_, i) => suns + i);
  gather(order, lights);
  return {
    suns,
    order,
    bounds: enclosingAll(lamps.map(({ position, range }) => grown(pointBox(position), range))),
    usualRange: Float64Array.from(lamps, ({ range }) => range).sort()[lamps.length >> 1] ?? 1,
  };
}

/** Slices span the lamps' depths. Through a lens they thicken with distance, as tiles widen. */
function slicesOf(
  { bounds, usualRange }: Lamps,
  { state: { pose } }: Moment,
): Pick<Clustering, 'nearest' | 'evenDepth' | 'slicesPerOctave'> {
  if (!bounds) return { nearest: 0, evenDepth: 1, slicesPerOctave: 0 };
  const { forward } = axesOf(pose);
  const depths = cornersOf(bounds).map((corner) => dot(subtract(corner, pose.position), forward));
  const nearest = Math.max(Math.min(...depths), pose.ortho ? -Infinity : 0);
  const span = Math.max(Math.max(...depths) - nearest, usualRange);
  const evenDepth = pose.ortho ? span : nearest + 4 * usualRange;
  return { nearest, evenDepth, slicesPerOctave: LAMP_SLICES / Math.log2(2 + span / evenDepth) };
}

export function clusteringOf(lamps: Lamps, moment: Moment): Clustering {
  const { width, height } = moment.rendered;
  const side = Math.max(TILES.leastPixels, Math.max(width, height) / TILES.mostAcross);
  const words = Math.ceil(lamps.order.length / WORD_BITS);
  const blocks = Math.ceil(words / WORD_BITS);
  const isTiled = words > 0 && moment.state.cull !== 'off';
  return {
    suns: lamps.suns,
    lamps: lamps.order.length,
    tiles: isTiled ? [Math.ceil(width / side), Math.ceil(height / side)] : [0, 0],
    blocks,
    stride: blocks + words,
    ...slicesOf(lamps, moment),
  };
}
