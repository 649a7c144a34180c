/** Contours one benchmark world with manifold-3d's `levelSet`, and prints what it took as JSON. */
import loadManifold from 'manifold-3d';

import { WORLDS } from './worlds';

const { level, reach, cell } = WORLDS[process.argv[2]];
const library = await loadManifold();
library.setup();

const start = performance.now();
const solid = library.Manifold.levelSet(
  level,
  { min: [-reach, -reach, -reach], max: [reach, reach, reach] },
  cell,
);
const triangles = solid.numTri();
console.log(
  JSON.stringify({ contourMs: performance.now() - start, triangles, volume: solid.volume() }),
);
