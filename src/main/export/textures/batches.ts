/** Describes an atlas's texels to the GPU. */
import { along, type Chart } from '../../../shared/mesh/atlas/projection';
import { FACET, FACET_FLOATS, type TexelBatch } from '../../../shared/protocol/texels';
import type { Atlas } from './atlas';

function writeFacet(atlas: Atlas, chart: Chart, triangle: number, facet: Float32Array): void {
  const {
    solid,
    uvs: [uvs],
    tangents,
    faceNormals,
    layout,
  } = atlas;
  const { right, down, facing } = chart;
  const corners = solid.indices.subarray(3 * triangle, 3 * triangle + 3);
  const [a, b, c] = [corners[0], corners[1], corners[2]];
  // From the chart and the triangle's plane, since a sliver's own UVs are mostly rounding.
  const steepness = along(facing, faceNormals, triangle) || 1;
  const acrossRise = along(right, faceNormals, triangle) / steepness;
  const downRise = along(down, faceNormals, triangle) / steepness;
  for (let axis = 0; axis < 3; axis++) {
    facet[FACET.position + axis] = solid.positions[3 * a + axis];
    facet[FACET.across + axis] = (right[axis] - acrossRise * facing[axis]) / layout.density;
    facet[FACET.down + axis] = (down[axis] - downRise * facing[axis]) / layout.density;
    for (let k = 0; k < 3; k++) {
      facet[FACET.normals + 3 * k + axis] = solid.normals[3 * corners[k] + axis];
      facet[FACET.tangents + 3 * k + axis] = tangents[4 * corners[k] + axis];
    }
  }
  const [x, y] = [layout.width * uvs[2 * a], layout.height * uvs[2 * a + 1]];
  const [bx, by] = [layout.width * uvs[2 * b] - x, layout.height * uvs[2 * b + 1] - y];
  const [cx, cy] = [layout.width * uvs[2 * c] - x, layout.height * uvs[2 * c + 1] - y];
  const area = bx * cy - by * cx || Infinity;
  facet.set([x, y], FACET.origin);
  facet.set([cy / area, -by / area, -cx / area, bx / area], FACET.weights);
}

/** Every `stride`th of the coverage's texels, from `start` up to `end`. */
export function texelsOf(atlas: Atlas, start: number, end: number, stride = 1): TexelBatch {
  const { coverage, layout } = atlas;
  const count = Math.ceil((end - start) / stride);
  const texels = new Uint32Array(2 * count);
  const used: [Chart, triangle: number][] = [];
  let [berth, last] = [0, -1];
  for (let i = 0, at = start; i < count; i++, at += stride) {
    while (coverage.ends[berth] <= at) berth++;
    if (coverage.triangles[at] !== last)
      used.push([layout.berths[berth].chart, (last = coverage.triangles[at])]);
    const texel = coverage.texels[at];
    texels[2 * i] = used.length - 1;
    texels[2 * i + 1] = (texel % layout.width) | (Math.floor(texel / layout.width) << 16);
  }
  const facets = new Float32Array(FACET_FLOATS * used.length);
  used.forEach(([chart, triangle], i) =>
    writeFacet(atlas, chart, triangle, facets.subarray(FACET_FLOATS * i)),
  );
  return { facets, texels };
}
