/** Worlds of white boxes under a black sky, and readings of their shadows. */
import { nodeOf } from '../../src/shared/protocol/measures';

export const sun = (direction, rest?) => ({ type: 'sun', direction, ...rest });

/** A placement of the unit cube, between two corners. */
export const block = (min, max) => ({
  creation: 'cube',
  position: min.map((low, i) => (low + max[i]) / 2),
  scale: min.map((low, i) => max[i] - low),
});

export const ball = (position, radius) => ({ creation: 'ball', position, scale: radius });

export const FLOOR = block([-8, -1, -8], [8, 0, 8]);

/** The placements' ids are their places in the list. */
export function yard(placements, lights, camera) {
  return {
    materials: { chalk: { color: '#fff', roughness: 1, specular: 0 } },
    creations: {
      cube: { cell: 0.23, shapes: [{ shape: 'box', size: [1, 1, 1], material: 'chalk' }] },
      ball: { cell: 0.08, shapes: [{ shape: 'sphere', radius: 1, material: 'chalk' }] },
    },
    placements: placements.map((placement, id) => ({ id, ...placement })),
    lights,
    sky: { type: 'uniform', luminance: 0 },
    cameras: { main: camera },
  };
}

export const setLights = ({ run }, ...lights) =>
  run(`world.set "" lights ${JSON.stringify(lights)}`);

export function pictureOf({ viewer }, debugView) {
  viewer.change({ debugView });
  return viewer.capture();
}

/** Each pixel's share of the first light, row by row. NaN for the sky, which alone is not grey. */
export async function sharesOf(view) {
  const { rgba } = await pictureOf(view, 'shadow');
  return Array.from({ length: rgba.length / 4 }, (_, i) =>
    rgba[4 * i] === rgba[4 * i + 2] ? rgba[4 * i] / 255 : NaN,
  );
}

/** The mean of each column. */
export function profileOf(shares, width) {
  const sums = new Array<number>(width).fill(0);
  shares.forEach((share, i) => (sums[i % width] += (share * width) / shares.length));
  return sums;
}

/** The labels of the maps that the next frame draws. */
export async function redrawnBy({ viewer }) {
  await viewer.captureNext();
  const { passes } = viewer.history().frames.at(-1);
  return passes
    .filter((pass) => nodeOf(pass) === 'shadow' && pass.label.endsWith('/raster'))
    .map(({ label }) => label.replace('/raster', ''));
}
