/** Random parameters for the shapes that are made from files. test-files.ts has the files. */
import fc from 'fast-check';

import { between } from './arbitrary-numbers';

const size = between(0.4, 1.1);
const round = fc.constantFrom(0, 0.02);

export const FILE_SHAPE_PARAMETERS = {
  text: {
    text: fc.constantFrom('é8', 'Ag\nö'),
    height: between(0.4, 0.7),
    depth: size,
    round,
    align: fc.constantFrom('left', 'centre', 'right'),
    letterSpacing: between(-0.15, 0.1),
  },
  svg: { file: fc.constant('badge.svg'), width: size, depth: size, round },
  svgrevolve: { file: fc.constant('badge.svg'), height: size, offset: fc.constantFrom(0, 0.2) },
  heightmap: {
    file: fc.constantFrom('hills.png', 'steps.png'),
    width: size,
    depth: size,
    height: between(0.1, 0.6),
    base: between(0.1, 0.3),
  },
  mesh: { file: fc.constantFrom('ring.stl', 'broken.stl') },
};
