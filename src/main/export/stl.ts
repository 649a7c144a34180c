import { areaVector } from '../../shared/mesh/separate';
import { Records } from './blocks';
import { flattened, type Flattened } from './flatten';
import type { Format } from './format';

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

function* blocksOf({ copies, triangles }: Flattened): Generator<Uint8Array> {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write('Kiln binary STL');
  header.writeUInt32LE(triangles, HEADER_BYTES - 4);
  yield header;
  const records = new Records();
  const [area, corners] = [new Float64Array(3), new Uint32Array(3)];
  for (const { solid, points, order } of copies) {
    const { indices, pointOf } = solid;
    yield* records.add(indices.length / 3, TRIANGLE_BYTES, (block, at, triangle) => {
      for (let k = 0; k < 3; k++) corners[k] = pointOf[indices[3 * triangle + order[k]]];
      areaVector(points, corners[0], corners[1], corners[2], area);
      const size = Math.sqrt(area[0] ** 2 + area[1] ** 2 + area[2] ** 2) || 1;
      for (let axis = 0; axis < 3; axis++) {
        block.setFloat32(at + 4 * axis, area[axis] / size, true);
        for (let k = 0; k < 3; k++)
          block.setFloat32(at + 12 * (k + 1) + 4 * axis, points[3 * corners[k] + axis], true);
      }
    });
  }
  yield records.rest();
}

/** Binary. */
export const stl: Format = {
  sharesMeshes: false,
  encode(exported) {
    const flat = flattened(exported);
    return { ...flat, files: [{ path: exported.output, blocks: blocksOf(flat) }] };
  },
};
