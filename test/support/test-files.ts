/** Files that lie in memory, and are digested on this thread when a creation names them. */
import { readFileSync } from 'node:fs';

import { encode } from 'fast-png';

import { openFont } from '../../src/main/assets/font';
import { readPng } from '../../src/main/assets/png';
import { BUNDLED_FONT } from '../../src/main/paths';
import { sampleMesh } from '../../src/shared/assets/brick/sample-mesh';
import { heldDigests } from '../../src/shared/assets/digests';
import { fileNameOf, fileUseOf, withFileNodes } from '../../src/shared/assets/file-nodes';
import { heightsOf } from '../../src/shared/assets/heights';
import { letteringOf } from '../../src/shared/assets/outlines/lettering';
import { drawingOf } from '../../src/shared/assets/svg/drawing';
import { boxFacets, ringFacets, soupOfFacets } from './mesh-files';

/** Of 16 bits. `grey` gives from 0 to 1. */
export function greyPng(width, height, grey) {
  const data = Uint16Array.from({ length: width * height }, (_, i) =>
    Math.round(0xffff * grey(i % width, Math.floor(i / width))),
  );
  return encode({ width, height, data, depth: 16, channels: 1 });
}

export const svgOf = (body, attributes = 'viewBox="0 0 100 100" width="100mm" height="100mm"') =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`);

/** A mesh is a list of facets, in metres. Tests add their own. */
export const TEST_FILES = {
  'ring.stl': ringFacets(0.4, 0.17, 16),
  // Two boxes that overlap: one lacks a triangle, and one has a triangle the wrong way round.
  'broken.stl': [
    ...boxFacets([-0.5, -0.3, -0.2], [0.1, 0.2, 0.3]).slice(1),
    ...boxFacets([-0.1, -0.1, -0.4], [0.4, 0.4, 0.1]).map((facet, i) =>
      i === 3 ? facet.toReversed() : facet,
    ),
  ],
  'badge.svg': svgOf(
    '<path fill-rule="evenodd" d="M0 0H60Q90 40 60 80H0zM15 20v40h30z"/><circle cx="100" cy="60" r="14"/>',
  ),
  'hills.png': greyPng(12, 9, (x, y) => 0.5 + 0.45 * Math.sin(x) * Math.cos(0.8 * y)),
  'steps.png': greyPng(8, 8, (x, y) => ((x >> 2) + (y >> 1)) % 2),
};

/** Every test samples for this cell, so that each mesh is sampled once. */
const CELL = 0.06;

let bundled;

const DIGESTERS = {
  brick: (facets, { spacing }) => sampleMesh(soupOfFacets(facets), spacing),
  lettering: (_, recipe) => letteringOf((bundled ??= openFont(readFileSync(BUNDLED_FONT))), recipe),
  drawing: drawingOf,
  heights: (bytes, recipe) => heightsOf(readPng(bytes), recipe),
};

export const withTestFiles = (creation) =>
  withFileNodes(creation, (node) => {
    const [name, recipe] = [fileNameOf(node), fileUseOf(node).recipe(node, CELL)];
    const digest = JSON.stringify([name, recipe]);
    if (!heldDigests.has(digest))
      heldDigests.set(digest, DIGESTERS[recipe.product](TEST_FILES[name], recipe));
    return { ...node, digest };
  });
