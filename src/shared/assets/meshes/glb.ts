import { type GLTF, GLB_BUFFER, Logger, type Node, Primitive, WebIO } from '@gltf-transform/core';

import {
  type Affine,
  compose,
  determinant,
  fromMatrix,
  IDENTITY,
  mapPoint,
} from '../../geometry/affine';
import { FILE_LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { counted } from '../../wording';
import { refuseManyTriangles, type Triangles } from './triangles';

const MAGIC = 0x46546c67;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const COMPRESSION = /^(KHR_draco_mesh|(EXT|KHR)_meshopt)_compression$/;
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** The JSON, and then the binary data if there is any. */
function chunksOf(bytes: Uint8Array): Uint8Array<ArrayBuffer>[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < HEADER_BYTES) throw new Refusal('it is cut short within its header');
  if (view.getUint32(0, true) !== MAGIC || view.getUint32(4, true) !== 2)
    throw new Refusal('it is not a binary glTF 2.0 file');
  const end = view.getUint32(8, true);
  if (end > bytes.length)
    throw new Refusal(`it is cut short: it has ${bytes.length} of ${counted(end, 'byte')}`);
  const chunks = [];
  for (let at = HEADER_BYTES; at < end && chunks.length < 2;) {
    const start = at + CHUNK_HEADER_BYTES;
    at = start + view.getUint32(at, true);
    if (at > end) throw new Refusal('it is damaged: a chunk runs past its end');
    chunks.push(new Uint8Array(bytes.subarray(start, at)));
  }
  return chunks;
}

/** The library loops and allocates by an accessor's counts and type, and checks none of them. */
function plainAccessor(accessor: GLTF.IAccessor): GLTF.IAccessor {
  const { count, type, sparse } = accessor;
  const isCount = (value: number): boolean =>
    Number.isInteger(value) && value >= 0 && value <= count;
  if (isCount(count) && isCount(sparse?.count ?? 0) && ['SCALAR', 'VEC3'].includes(type))
    return accessor;
  throw new Refusal('it is damaged: a list of points or corners has an impossible length or type');
}

/** The library would unpack all else as well, and would fail on images that lie in other files. */
function geometryOf(json: GLTF.IGLTF): GLTF.IGLTF {
  const packed = json.extensionsRequired?.find((name) => COMPRESSION.test(name));
  if (packed) {
    throw new Refusal(
      `it is compressed with ${packed}, which Kiln does not read. Export it without compression`,
    );
  }
  if (json.buffers?.some(({ uri }) => uri !== undefined))
    throw new Refusal('its data lies in another file. Export it as one .glb');
  const accessors: GLTF.IAccessor[] = [];
  const renumbered = new Map<number | undefined, number | undefined>([[undefined, undefined]]);
  let elements = 0;
  const kept = (index: number | undefined): number | undefined => {
    if (renumbered.has(index)) return renumbered.get(index);
    const accessor = plainAccessor(json.accessors![index!]);
    refuseManyTriangles((elements += accessor.count) / 6);
    return renumbered.set(index, accessors.push(accessor) - 1).get(index);
  };
  const meshes = json.meshes?.map((mesh) => ({
    primitives: mesh.primitives
      .filter(({ attributes, mode = TRIANGLES }) => 'POSITION' in attributes && mode >= TRIANGLES)
      .map(({ attributes, indices, mode }) => ({
        mode,
        attributes: { POSITION: kept(attributes.POSITION)! },
        indices: kept(indices),
      })),
  }));
  // A skinned mesh stands where its joints put it, whatever its own node says.
  const nodes = json.nodes?.map(({ children, mesh, skin, matrix, translation, rotation, scale }) =>
    skin === undefined
      ? { children, mesh, matrix, translation, rotation, scale }
      : { children, mesh },
  );
  const { asset, buffers, bufferViews, scene, scenes } = json;
  return { asset, buffers, bufferViews, accessors, meshes, nodes, scene, scenes };
}

function triangleCountOf(primitive: Primitive): number {
  const corners = (primitive.getIndices() ?? primitive.getAttribute('POSITION')!).getCount();
  return primitive.getMode() === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0);
}

/** The place of a triangle's corner in its primitive's list. */
function cornerOf(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLE_FAN) return corner === 0 ? 0 : triangle + corner;
  if (mode !== TRIANGLE_STRIP) return 3 * triangle + corner;
  return triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);
}

function copiesUnder(roots: readonly Node[]): { primitive: Primitive; affine: Affine }[] {
  const copies = [];
  const places = new Map(roots.map((node) => [node, fromMatrix(node.getMatrix())]));
  for (const [node, affine] of places) {
    for (const child of node.listChildren())
      if (!places.has(child)) places.set(child, compose(affine, fromMatrix(child.getMatrix())));
    for (const primitive of node.getMesh()?.listPrimitives() ?? [])
      refuseManyTriangles(copies.push({ primitive, affine }));
  }
  return copies;
}

/** The triangles of its default scene, each where its node puts it. */
export async function readGlb(bytes: Uint8Array): Promise<Triangles> {
  const [text, data] = chunksOf(bytes);
  const json = geometryOf(JSON.parse(new TextDecoder().decode(text)) as GLTF.IGLTF);
  if ((json.nodes?.length ?? 0) > FILE_LIMITS.elements)
    throw new Refusal(`it has more than ${counted(FILE_LIMITS.elements, 'node')}`);
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const root = (
    await io.readJSON({ json, resources: data ? { [GLB_BUFFER]: data } : {} })
  ).getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const primitives = root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  const copies = scene
    ? copiesUnder(scene.listChildren())
    : primitives.map((primitive) => ({ primitive, affine: IDENTITY }));

  const total = (count: (primitive: Primitive) => number): number =>
    copies.reduce((sum, { primitive }) => sum + count(primitive), 0);
  const triangles = total(triangleCountOf);
  const vertices = total((primitive) => primitive.getAttribute('POSITION')!.getCount());
  refuseManyTriangles(Math.max(triangles, vertices / 3));
  const positions = new Float32Array(3 * vertices);
  const indices = new Uint32Array(3 * triangles);
  let [first, corners] = [0, 0];
  for (const { primitive, affine } of copies) {
    const points = primitive.getAttribute('POSITION')!;
    const [count, list, mode] = [points.getCount(), primitive.getIndices(), primitive.getMode()];
    const point: [number, number, number] = [0, 0, 0];
    for (let i = 0; i < count; i++)
      positions.set(mapPoint(affine, points.getElement(i, point)), 3 * (first + i));
    const order = determinant(affine) < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let triangle = 0, end = triangleCountOf(primitive); triangle < end; triangle++) {
      for (const corner of order) {
        const place = cornerOf(mode, triangle, corner);
        const vertex = list ? list.getScalar(place) : place;
        if (!(vertex >= 0 && vertex < count))
          throw new Refusal('it is damaged: a triangle names a vertex that is not there');
        indices[corners++] = first + vertex;
      }
    }
    first += count;
  }
  return { positions, indices };
}
