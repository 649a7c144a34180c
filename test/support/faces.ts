/** Small worlds with screens and openings. */
import { encode } from 'fast-png';

import { openView } from './view';

const solid = (shape, material, cell = 0.1) => ({ cell, shapes: [{ ...shape, material }] });

/** A sunlit floor with a red ball, a blue block and a lamp, all on the +Z side of the origin. */
export function yard(more = {}) {
  return {
    materials: {
      floor: { color: '#998' },
      red: { color: '#c33', roughness: 0.3 },
      blue: { color: '#36c' },
    },
    creations: {
      floor: solid({ shape: 'box', size: [24, 1, 24], position: [0, -0.5, 0] }, 'floor', 0.5),
      ball: solid({ shape: 'sphere', radius: 0.5 }, 'red'),
      block: solid({ shape: 'box', size: [0.6, 1.6, 0.6] }, 'blue'),
    },
    placements: [
      { id: 1, creation: 'floor' },
      { id: 2, creation: 'ball', position: [-0.7, 0.5, 1.6] },
      { id: 3, creation: 'block', position: [0.9, 0.8, 1.2], rotation: [0, 25, 0] },
    ],
    lights: [
      { type: 'sun', direction: [1, -2, -0.4], illuminance: 1000 },
      { type: 'point', position: [0, 1, 1], intensity: 300, range: 3, color: '#4f4' },
    ],
    render: { exposure: { ev: 9, local: 0 }, bloom: { enabled: false } },
    cameras: { main: { position: [0.3, 1.4, 5], target: [0, 1, 0], fov: 40 } },
    ...more,
  };
}

/** Nothing but the faces, seen squarely from +Z. A face of 4 by 2 m at the origin fills a picture twice as wide as high. */
export function emptiness(more = {}) {
  return {
    creations: {},
    sky: { type: 'uniform', luminance: 0 },
    cameras: { main: { position: [0, 0, 1], target: [0, 0, 0], fov: 90 } },
    ...more,
  };
}

export const openVoid = (more, options = {}) =>
  openView(emptiness(more), { width: 32, height: 16, ...options });

export const png = (width, ...pixels) =>
  encode({
    width,
    height: pixels.length / width,
    data: Uint8Array.from(pixels.flatMap((pixel) => [...pixel, 255])),
  });

/** In levels of 255, over the pixels of the first for which `at` gives a place in the second. */
export function differenceOf(first, second, at = (x, y) => [x, y]) {
  let [sum, count, most] = [0, 0, 0];
  for (let y = 0; y < first.height; y++) {
    for (let x = 0; x < first.width; x++) {
      const [otherX, otherY] = at(x, y) ?? [];
      for (let i = 0; otherX !== undefined && i < 3; i++, count++) {
        const gap = Math.abs(
          first.rgba[4 * (y * first.width + x) + i] -
            second.rgba[4 * (otherY * second.width + otherX) + i],
        );
        sum += gap;
        most = Math.max(most, gap);
      }
    }
  }
  return { mean: sum / count, most, pixels: count / 3 };
}

export const nitsAt = async ({ viewer }, x, y) => (await viewer.probe(x, y)).luminance;

/** Of the passes in some frames, without `view`, `shadow` and `views`. */
export const nodesOf = (frames) =>
  new Set(
    frames
      .flatMap(({ passes }) => passes.map(({ label }) => label.split('/')[0]))
      .filter((node) => !['view', 'shadow', 'views'].includes(node)),
  );
