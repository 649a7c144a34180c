import { uniformFrom } from '../worlds';
import { city } from './city';

const LAMPS = 1000;

interface Written {
  readonly creations: Record<string, { readonly shapes: readonly object[] }>;
}

/** The city with work for every feature: patterns, glass in every tower, lamps, clouds and fog. */
export function dressedCity(count: number): object {
  const between = uniformFrom(2);
  const plain = city(count) as Written;
  const madeOf = (name: string, ...more: object[]): [string, object] => {
    const creation = plain.creations[name];
    return [name, { ...creation, shapes: [{ shapes: creation.shapes, material: name }, ...more] }];
  };
  const glazing = { shape: 'box', size: [3.4, 7.6, 3.6], position: [0, 4.5, 0], material: 'glass' };
  return {
    ...plain,
    materials: {
      tower: { color: '#b4694a', variation: { pattern: 'bricks', copies: 0.5 } },
      tree: { color: '#5b8a3a', variation: { pattern: 'mottle', copies: 0.5 } },
      block: { color: '#d9d2c4', roughness: 0.3, variation: { pattern: 'marble' } },
      ground: { color: '#77736c' },
      glass: { color: '#9cc8d8', glass: { depth: 2 } },
    },
    creations: Object.fromEntries([
      madeOf('tower', glazing),
      ...['tree', 'block', 'ground'].map((name) => madeOf(name)),
    ]),
    sky: { type: 'physical', time: 17, clouds: {}, stars: {} },
    fog: { density: 0.002 },
    fogVolumes: [0, 1, 2, 3].map((i) => ({
      size: [14, 4, 14],
      position: [6 * i, 2, -14 - 20 * i],
      density: 0.1,
      noise: 0.7,
    })),
    lights: Array.from({ length: LAMPS }, () => ({
      type: 'point',
      position: [6 * Math.round(between(-10, 40)), 3.5, 6 * Math.round(between(-40, 10)) + 1],
      intensity: 4000,
      range: 12,
      color: '#ffc680',
    })),
  };
}
