/** Small meshes, and the files that other programs would write of them. */
import { Document, NodeIO } from '@gltf-transform/core';

import { cross, dot } from '../../src/shared/geometry/vector';

export const BOX_QUADS = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export const boxCorners = (min, max) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [0, 1, 2].map((i) => ((bits >> i) & 1 ? max : min)[i]));

const halves = ([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
];

/** A list of triangles, each a list of three points, facing outward. */
export function boxFacets(min, max) {
  const corners = boxCorners(min, max);
  return BOX_QUADS.flatMap((quad) => halves(quad.map((i) => corners[i])));
}

export function ringFacets(radius, tube, steps = 32) {
  const at = (i, j) => {
    const [around, about] = [i, j].map((step) => (2 * Math.PI * (step % steps)) / steps);
    const reach = radius + tube * Math.cos(about);
    return [reach * Math.cos(around), tube * Math.sin(about), reach * Math.sin(around)];
  };
  return Array.from({ length: steps ** 2 }, (_, n) => [n % steps, Math.floor(n / steps)]).flatMap(
    ([i, j]) => halves([at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)]),
  );
}

export const soupOfFacets = (facets) => ({
  positions: Float32Array.from(facets.flat(2)),
  indices: Uint32Array.from({ length: 3 * facets.length }, (_, i) => i),
});

export const facetsOf = ({ positions, indices }) =>
  Array.from({ length: indices.length / 3 }, (_, t) =>
    [...indices.subarray(3 * t, 3 * t + 3)].map((i) => [...positions.subarray(3 * i, 3 * i + 3)]),
  );

export const volumeOf = (facets) =>
  facets.reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);

export function binaryStl(facets, header = '') {
  const bytes = Buffer.alloc(84 + 50 * facets.length);
  bytes.write(header);
  bytes.writeUInt32LE(facets.length, 80);
  facets.forEach((facet, t) =>
    facet.flat().forEach((value, i) => bytes.writeFloatLE(value, 96 + 50 * t + 4 * i)),
  );
  return bytes;
}

export function asciiStl(facets) {
  const loops = facets.map((facet) => facet.map((point) => `   vertex ${point.join(' ')}\n`));
  const body = loops.map(
    (loop) => ` facet normal 0 0 0\n  outer loop\n${loop.join('')}  endloop\n endfacet\n`,
  );
  return `solid part\n${body.join('')}endsolid`;
}

/** `build` gets a maker of primitives, the document and its scene. */
export function glbOf(build) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (array) => document.createAccessor('', buffer).setArray(array);
  const primitive = (points, indices, mode = 4) =>
    document
      .createPrimitive()
      .setMode(mode)
      .setAttribute('POSITION', accessor(Float32Array.from(points.flat())).setType('VEC3'))
      .setIndices(indices ? accessor(Uint16Array.from(indices)) : null);
  build(primitive, document, document.createScene());
  return new NodeIO().writeBinary(document);
}
