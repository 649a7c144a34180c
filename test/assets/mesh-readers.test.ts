import { describe, expect, test } from 'vitest';

import { readMesh } from '../../src/shared/assets/meshes/read-mesh';
import { boxOf } from '../../src/shared/assets/meshes/triangles';
import { cross, subtract } from '../../src/shared/geometry/vector';
import { Refusal } from '../../src/shared/refusal';
import {
  asciiStl,
  binaryStl,
  BOX_QUADS,
  boxCorners,
  boxFacets,
  facetsOf,
  glbOf,
  volumeOf,
} from '../support/mesh-files';

const AS_IS = { units: 'm', up: 'y' };
const box = boxFacets([0, 0, 0], [1, 2, 3]);
const corners = boxCorners([0, 0, 0], [1, 2, 3]);
const read = async (content, format) =>
  facetsOf(await readMesh(Buffer.from(content), format, AS_IS));
const objOf = (points, faces) =>
  [...points.map((p) => `v ${p.join(' ')}`), ...faces.map((f) => `f ${f.join(' ')}`), ''].join(
    '\n',
  );
const boxObj = objOf(
  corners,
  BOX_QUADS.map((quad) => quad.map((i) => i + 1)),
);
const boxGlb = await glbOf((primitive, document, scene) =>
  scene.addChild(
    document.createNode().setMesh(document.createMesh().addPrimitive(primitive(box.flat()))),
  ),
);

function withJson(glb, change) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.subarray(20, end).toString());
  change(json);
  const text = Buffer.from(JSON.stringify(json));
  const changed = Buffer.concat([bytes.subarray(0, 20), text, bytes.subarray(end)]);
  changed.writeUInt32LE(changed.length, 8);
  changed.writeUInt32LE(text.length, 12);
  return changed;
}

describe('an STL', () => {
  test.each([
    ['binary', binaryStl(box)],
    ['binary that begins with "solid"', binaryStl(box, 'solid part'.padEnd(80))],
    ['binary with bytes after its end', Buffer.concat([binaryStl(box), Buffer.from('\n')])],
    ['text', asciiStl(box)],
    ['text from Windows', `\uFEFF${asciiStl(box).toUpperCase().replaceAll('\n', '\r\n')}\r\n`],
    ['two solids', `${asciiStl(box.slice(0, 5))} a\n${asciiStl(box.slice(5))} b\n`],
  ])('is read as %s', async (_, content) => expect(await read(content, 'stl')).toEqual(box));

  test('is in millimetres with Z up, unless it is said otherwise', async () => {
    const { positions } = await readMesh(binaryStl(boxFacets([0, 0, 0], [500, 1000, 2000])), 'stl');
    expect(boxOf(positions)).toEqual({ min: [0, 0, -1], max: [0.5, 2, expect.closeTo(0)] });
  });

  test('with a wrong number is refused by line', () =>
    expect(read(asciiStl(box).replace('vertex 0 0 0', 'vertex 0,5 0 0'), 'stl')).rejects.toThrow(
      'line 4: "0,5" is not a number',
    ));
});

describe('an OBJ', () => {
  test('may have quads, texture and normal numbers, and count backwards', async () => {
    const faces = BOX_QUADS.map((quad, n) =>
      quad.map((i) => [`${i - 8}`, `${i + 1}/1`, `${i + 1}//1`, `${i + 1}/1/1`][n % 4]),
    );
    const text = `mtllib a.mtl\no Box # first\nvt 0 0\nvn 0 1 0\n${objOf(corners, faces)}l 1 2\n`;
    expect(volumeOf(await read(text.replace('f -8 ', 'f -8 \\\n'), 'obj'))).toBeCloseTo(6);
  });

  test.each([1, -1])('has a concave face filled within its outline, facing %d', async (side) => {
    const hook = [0, 2, 0, 0, 3, 0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 2];
    const points = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [side * hook[2 * i], hook[2 * i + 1], 0]);
    const areas = (await read(objOf(points, [[1, 2, 3, 4, 5, 6, 7, 8]]), 'obj')).map(
      ([a, b, c]) => (side * cross(subtract(b, a), subtract(c, a))[2]) / 2,
    );
    expect(Math.min(...areas)).toBeGreaterThan(0);
    expect(areas.reduce((a, b) => a + b)).toBe(5);
  });

  test.each([
    ['f 1 2 9\n', 'a face names vertex 9, and there are 8'],
    ['f 1 2 0\n', 'line 15: "0" names no vertex'],
    ['f 1 2', 'it is cut short in line 15'],
  ])('that ends in %j is refused', (end, message) =>
    expect(read(boxObj + end, 'obj')).rejects.toThrow(message),
  );

  test('that is cut anywhere is refused, or gives only faces that it had', async () => {
    const whole = new Set((await read(boxObj, 'obj')).flat().map(String));
    for (let end = 0; end < boxObj.length; end++) {
      const result = await read(boxObj.slice(0, end), 'obj').catch((error) => error);
      if (end < boxObj.indexOf('f') + 9) expect(result).toBeInstanceOf(Refusal);
      else if (!(result instanceof Refusal))
        expect(result.flat().every((point) => whole.has(String(point)))).toBe(true);
    }
  });
});

describe('a GLB', () => {
  test('has its nodes applied, and mirrored copies still face outward', async () => {
    const glb = await glbOf((primitive, document, scene) => {
      const mesh = document.createMesh();
      for (const quad of BOX_QUADS.slice(0, 3)) mesh.addPrimitive(primitive(corners, quad, 6));
      for (const [a, b, c, d] of BOX_QUADS.slice(3))
        mesh.addPrimitive(primitive(corners, [a, b, d, c], 5));
      mesh.addPrimitive(primitive([[99, 99, 99]], undefined, 0));
      const child = document.createNode().setMesh(mesh).setScale([-1, 1, 1]);
      const parent = document.createNode().setMesh(mesh).setScale([2, 2, 2]);
      scene.addChild(parent.setTranslation([5, 0, 0]).addChild(child));
    });
    const mesh = await readMesh(glb, 'glb');
    expect(volumeOf(facetsOf(mesh))).toBeCloseTo(2 * 8 * 6);
    expect(boxOf(mesh.positions)).toEqual({ min: [3, 0, 0], max: [7, 4, 6] });
  });

  test('needs none of its images', async () => {
    const glb = withJson(boxGlb, (json) => (json.images = [{ uri: 'lost.png' }]));
    expect(await read(glb, 'glb')).toEqual(box);
  });

  test.each([
    [{ extensionsRequired: ['KHR_draco_mesh_compression'] }, 'compressed with KHR_draco'],
    [{ extensionsRequired: ['EXT_meshopt_compression'] }, 'compressed with EXT_meshopt'],
    [{ buffers: [{ uri: 'data.bin' }] }, 'in another file'],
    [{ accessors: [{ type: 'VEC3', componentType: 5126, count: 1e9 }] }, 'more than 5,000,000'],
  ])('with %j is refused', (keys, message) =>
    expect(
      read(
        withJson(boxGlb, (json) => Object.assign(json, keys)),
        'glb',
      ),
    ).rejects.toThrow(message),
  );
});

test.each([
  ['a binary STL', 'stl', binaryStl(box, 'solid part'.padEnd(80))],
  ['a text STL', 'stl', Buffer.from(asciiStl(box))],
  ['a GLB', 'glb', boxGlb],
])('%s that is cut anywhere is refused', async (_, format, bytes) => {
  for (let end = 0; end < bytes.length; end++)
    await expect(read(bytes.subarray(0, end), format)).rejects.toThrow('cut short');
});
