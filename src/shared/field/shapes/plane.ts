import { defineShape } from '../definition';

export const plane = defineShape({
  name: 'plane',
  summary: "All below y = 0. An intersection or the creation's `bounds` must limit it.",
  parameters: {},
  fields: {},
  lipschitz: 1,
  pack: () => [{ fields: {} }],
  bounds: (_parameters, level) => ({
    state: 'unbounded',
    within: [{ normal: [0, 1, 0], offset: level }],
  }),
  support: (_parameters, [x, y, z]) => (x === 0 && y > 0 && z === 0 ? 0 : Infinity),
  distance: ([, y]) => y,
});
