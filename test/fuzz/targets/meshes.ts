import { ok } from 'node:assert/strict';

import { readMesh } from '../../../src/shared/assets/meshes/read-mesh';
import {
  asciiStl,
  binaryStl,
  BOX_QUADS,
  boxCorners,
  boxFacets,
  glbOf,
} from '../../support/mesh-files';
import { mutatedBytes, mutatedJson, mutatedText } from '../mutate';
import { isTaken } from '../verdict';

const [CORNERS, FACETS] = [boxCorners, boxFacets].map((of) => of([0, 0, 0], [1, 2, 3]));

const read = (bytes, format) =>
  isTaken(async () => {
    const { positions, indices } = await readMesh(new Uint8Array(bytes), format);
    ok(indices.length > 0 && indices.length % 3 === 0, 'whole triangles');
    ok(
      indices.every((index) => 3 * index < positions.length),
      'corners that exist',
    );
    ok(positions.every(Number.isFinite), 'finite points');
  });

export function stl() {
  const [binary, text] = [binaryStl(FACETS, 'solid'), asciiStl(FACETS.slice(0, 4))];
  const words = ['solid', 'facet', 'vertex', 'endloop', 'endsolid', 'color', '\\\n'];
  return (roll) =>
    read(
      roll.chance(0.5) ? mutatedBytes(binary, roll) : Buffer.from(mutatedText(text, roll, words)),
      'stl',
    );
}

export function obj() {
  const text = [
    'mtllib a.mtl\r\no box # a comment',
    ...CORNERS.map((corner) => `v ${corner.join(' ')}`),
    ...BOX_QUADS.map((quad) => `f ${quad.map((i) => `${i + 1}/1/1`).join(' ')}`),
    'v 0.5 0.2 0\nvn 0 0 1\nf -1 1//1 2 \\\n 4 3\nf 1 2 3\n',
  ].join('\n');
  const words = ['v', 'f', 'vt', 'g', 'l', '/', '\\\n', '\nf 1 2 3 4 5 6 7 8\n', '\nv 1 1 1\n'];
  return (roll) => read(Buffer.from(mutatedText(text, roll, words)), 'obj');
}

function packedGlb(json, data) {
  const text = Buffer.from(json + ' '.repeat(-Buffer.byteLength(json) & 3));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    words(0x46546c67, 2, 28 + text.length + data.length, text.length, 0x4e4f534a),
    text,
    words(data.length, 0x004e4942),
    data,
  ]);
}

export async function glb() {
  const whole = Buffer.from(
    await glbOf((primitive, document, scene) => {
      const mesh = document
        .createMesh()
        .addPrimitive(primitive(CORNERS, [0, 1, 2, 2, 1, 3]))
        .addPrimitive(primitive(CORNERS.slice(0, 5), undefined, 5));
      const child = document.createNode().setMesh(mesh).setScale([-1, 1, 1]);
      scene.addChild(document.createNode().setMesh(mesh).setTranslation([1, 0, 0]).addChild(child));
    }),
  );
  const end = 20 + whole.readUInt32LE(12);
  const [json, data] = [JSON.parse(whole.toString('utf8', 20, end)), whole.subarray(end + 8)];
  json.accessors[0].sparse = {
    count: 1,
    indices: { bufferView: json.accessors[1].bufferView, componentType: 5123 },
    values: { bufferView: json.accessors[0].bufferView },
  };
  return (roll) =>
    read(
      roll.chance(0.3) ? mutatedBytes(whole, roll) : packedGlb(mutatedJson(json, roll), data),
      'glb',
    );
}
