/**
 * A text's outlines as an image. Red holds the distance to the nearest edge, which stays sharp however far
 * it is enlarged. Green holds each pixel's cover, whose mipmaps keep thin strokes from vanishing far away.
 */
import type { Loop } from '../../field/parts/profile';
import { clamp } from '../../geometry/vector';
import type { Outlines } from '../digests';
import type { Rgba } from '../mipmaps';

/** In pixels: a capital's height where there is room, and the distance to either side at which red ends. */
const CAPITAL = 160;
export const INSCRIPTION_REACH = 4;

const MOST = { side: 4096, pixels: 2 ** 22 };
const BORDER = INSCRIPTION_REACH + 2;

type Edge = readonly [x: number, y: number, toX: number, toY: number];

function noteDistances(nearest: Float32Array, width: number, [x, y, toX, toY]: Edge): void {
  const [wayX, wayY] = [toX - x, toY - y];
  const squared = wayX * wayX + wayY * wayY || 1;
  const span = (a: number, b: number): number[] => [
    Math.floor(Math.min(a, b) - INSCRIPTION_REACH),
    Math.ceil(Math.max(a, b) + INSCRIPTION_REACH),
  ];
  const [[left, right], [top, bottom]] = [span(x, toX), span(y, toY)];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const [offX, offY] = [column + 0.5 - x, row + 0.5 - y];
      const along = clamp((offX * wayX + offY * wayY) / squared, 0, 1);
      const [gapX, gapY] = [offX - along * wayX, offY - along * wayY];
      const gap = Math.sqrt(gapX * gapX + gapY * gapY);
      nearest[row * width + column] = Math.min(nearest[row * width + column], gap);
    }
  }
}

/** Marks, in each row that it crosses, the first pixel to its right. */
function noteCrossings(flips: Uint8Array, width: number, [x, y, toX, toY]: Edge): void {
  const last = Math.ceil(Math.max(y, toY) - 0.5);
  for (let row = Math.ceil(Math.min(y, toY) - 0.5); row < last; row++)
    flips[row * width + Math.ceil(x + ((row + 0.5 - y) / (toY - y)) * (toX - x) - 0.5)] ^= 1;
}

/**
 * @param outlines With capitals 1 high, about the origin.
 * @param room The least height, so that "cone" is set no larger than "Torch" in a box of the same height.
 */
export function inscriptionOf({ islands }: Outlines, room: number): Rgba {
  const loops: readonly Loop[] = islands.flat();
  const corners = loops.flat();
  const [[left, right], [lowest, highest]] = [0, 1].map((i) =>
    [Math.min, Math.max].map((pick) =>
      corners.reduce((end, at) => pick(end, at[i]), corners[0][i]),
    ),
  );
  const high = Math.max(room / 2, highest, -lowest);
  const [wide, tall] = [right - left, 2 * high];
  const scale = Math.min(
    CAPITAL,
    (MOST.side - 2 * BORDER - 1) / Math.max(wide, tall),
    Math.sqrt(MOST.pixels / (wide * tall)),
  );
  const [width, height] = [wide, tall].map((side) => Math.ceil(side * scale) + 2 * BORDER);
  const nearest = new Float32Array(width * height).fill(INSCRIPTION_REACH);
  const flips = new Uint8Array(width * height);
  for (const loop of loops) {
    const placed = loop.map(([x, y]) => [BORDER + (x - left) * scale, BORDER + (high - y) * scale]);
    placed.forEach(([x, y], i) => {
      const [toX, toY] = placed[(i + 1) % placed.length];
      noteDistances(nearest, width, [x, y, toX, toY]);
      noteCrossings(flips, width, [x, y, toX, toY]);
    });
  }
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let at = 0, isInside = 0; at < flips.length; at++) {
    isInside ^= flips[at];
    const inward = isInside ? nearest[at] : -nearest[at];
    data[4 * at] = Math.round(127.5 * (1 + inward / INSCRIPTION_REACH));
    data[4 * at + 1] = Math.round(255 * clamp(inward + 0.5, 0, 1));
  }
  return { width, height, data };
}
