import earcut from 'earcut';

import { FILE_LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { counted, quoted } from '../../wording';
import { addPoint, readLines, refuseManyTriangles, type Triangles } from './triangles';

/** An OBJ has no end mark. One that stops within a line, with this share of its vertices unused, has lost faces. */
const MOST_UNUSED = 0.1;

/** From `v`, `v/vt`, `v//vn` or `v/vt/vn`. A negative number counts back from the last vertex. */
function vertexOf(word: string, vertices: number): number {
  const number = Number(word.split('/', 1)[0]);
  const index = number < 0 ? vertices + number : number - 1;
  if (Number.isInteger(index) && index >= 0 && index < 2 ** 32) return index;
  throw new Refusal(`${quoted(word)} names no vertex`);
}

/** Concave faces too. The triangles face as the face does. */
function triangulated(face: readonly number[], coordinates: readonly number[]): number[] {
  const at = (vertex: number, axis: number): number => coordinates[3 * vertex + (axis % 3)];
  const areaAcross = (corners: readonly number[], axis: number): number =>
    corners.reduce((sum, a, i) => {
      const b = corners[(i + 1) % corners.length];
      return sum + (at(a, axis + 1) - at(b, axis + 1)) * (at(a, axis + 2) + at(b, axis + 2));
    }, 0);
  const areas = [0, 1, 2].map((axis) => areaAcross(face, axis));
  const axis = areas.map(Math.abs).indexOf(Math.max(...areas.map(Math.abs)));
  const flat = face.flatMap((vertex) => [at(vertex, axis + 1), at(vertex, axis + 2)]);
  const corners = earcut(flat).map((i) => face[i]);
  let area = 0;
  for (let i = 0; i < corners.length; i += 3) area += areaAcross(corners.slice(i, i + 3), axis);
  return area * areas[axis] < 0 ? corners.reverse() : corners;
}

/** Reads `v` and `f`. Objects and groups come together, and all else is passed over. */
export function readObj(bytes: Uint8Array): Triangles {
  const text = new TextDecoder().decode(bytes);
  const coordinates: number[] = [];
  const indices: number[] = [];
  const polygons: number[][] = [];
  let [triangles, highest] = [0, -1];
  readLines(text, (words) => {
    const keyword = words[0].toLowerCase();
    if (keyword === 'v') return addPoint(words, coordinates);
    if (keyword !== 'f') return;
    const face = words.slice(1).map((word) => vertexOf(word, coordinates.length / 3));
    if (face.length < 3) throw new Refusal('a face needs three vertices');
    if (face.length > FILE_LIMITS.faceCorners)
      throw new Refusal(`a face has more than ${counted(FILE_LIMITS.faceCorners, 'corner')}`);
    refuseManyTriangles((triangles += face.length - 2));
    highest = Math.max(highest, ...face);
    if (face.length === 3) indices.push(...face);
    else polygons.push(face);
  });

  const vertices = coordinates.length / 3;
  if (highest >= vertices) {
    throw new Refusal(
      `it is cut short or damaged: a face names vertex ${highest + 1}, and there are ${vertices}`,
    );
  }
  for (const face of polygons) indices.push(...triangulated(face, coordinates));
  const isUsed = new Uint8Array(vertices);
  for (const index of indices) isUsed[index] = 1;
  const unused = isUsed.reduce((left, used) => left - used, vertices);
  if (!/[\r\n]/.test(text.slice(-1)) && unused > MOST_UNUSED * vertices) {
    throw new Refusal(
      `it is cut short: its last line has no end, and no face uses ${unused} of its ${vertices} vertices`,
    );
  }
  return { positions: Float32Array.from(coordinates), indices: Uint32Array.from(indices) };
}
