import { bytesOfColor } from '../../shared/document/color';
import { Records } from './blocks';
import { finishOf } from './finishes';
import { flattened, type Flattened, normalsOf } from './flatten';
import type { Exported, Format } from './format';

const VERTEX_BYTES = 27;
const FACE_BYTES = 13;

function headerOf({ units, up }: Exported, { copies, triangles }: Flattened): string[] {
  return [
    'ply',
    'format binary_little_endian 1.0',
    `comment Kiln, in ${units} with ${up.toUpperCase()} up`,
    `element vertex ${copies.reduce((sum, { solid }) => sum + solid.pointOf.length, 0)}`,
    ...['x', 'y', 'z', 'nx', 'ny', 'nz'].map((name) => `property float ${name}`),
    ...['red', 'green', 'blue'].map((name) => `property uchar ${name}`),
    `element face ${triangles}`,
    'property list uchar int vertex_indices',
    'end_header\n',
  ];
}

function* blocksOf(exported: Exported, flat: Flattened): Generator<Uint8Array> {
  yield Buffer.from(headerOf(exported, flat).join('\n'));
  const records = new Records();
  for (const copy of flat.copies) {
    const { entry, body, points } = copy;
    const { pointOf, materials } = copy.solid;
    const normals = normalsOf(copy);
    const colors = body.palette.map((name) =>
      bytesOfColor(finishOf(exported.stage, body, name, entry.color).color),
    );
    yield* records.add(pointOf.length, VERTEX_BYTES, (block, at, vertex) => {
      for (let i = 0; i < 3; i++) {
        block.setFloat32(at + 4 * i, points[3 * pointOf[vertex] + i], true);
        block.setFloat32(at + 12 + 4 * i, normals[3 * vertex + i], true);
        block.setUint8(at + 24 + i, colors[materials[vertex]][i]);
      }
    });
  }
  let first = 0;
  for (const { solid, order } of flat.copies) {
    yield* records.add(solid.indices.length / 3, FACE_BYTES, (block, at, triangle) => {
      block.setUint8(at, 3);
      for (let k = 0; k < 3; k++)
        block.setInt32(at + 1 + 4 * k, first + solid.indices[3 * triangle + order[k]], true);
    });
    first += solid.pointOf.length;
  }
  yield records.rest();
}

/** Binary, with a normal and an sRGB colour for each vertex. More tools read those than a face's. */
export const ply: Format = {
  sharesMeshes: false,
  encode(exported) {
    const flat = flattened(exported);
    return { ...flat, files: [{ path: exported.output, blocks: blocksOf(exported, flat) }] };
  },
};
