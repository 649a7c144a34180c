/** From a layout to what a mesh's corners carry. */
import {
  cross,
  dot,
  magnitude,
  normalized,
  scaled,
  subtract,
  type Vector,
} from '../../geometry/vector';
import type { Solid } from '../join';
import type { Berth, Layout } from './packing';
import { along } from './projection';

/** Two numbers for each corner, from 0 to 1 with V down. A triangle with no chart has zeros. */
export function cornerUvsOf({ indices, positions }: Solid, layout: Layout): Float32Array {
  const { width, height, density } = layout;
  const uvs = new Float32Array(2 * indices.length);
  for (const { chart, x, y, w, h } of layout.berths) {
    const left = x + w / 2 - density * (chart.left + chart.width / 2);
    const top = y + h / 2 - density * (chart.top + chart.height / 2);
    for (const triangle of chart.triangles) {
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const vertex = indices[corner];
        uvs[2 * corner] = (left + density * along(chart.right, positions, vertex)) / width;
        uvs[2 * corner + 1] = (top + density * along(chart.down, positions, vertex)) / height;
      }
    }
  }
  return uvs;
}

/** The way in which U grows at a constant V, square to the shading normal. */
function tangentOf({ chart: { right, down } }: Berth, normal: Vector): Vector {
  const level = cross(normal, down);
  if (magnitude(level) > 0.1) return normalized(level);
  return normalized(subtract(right, scaled(normal, dot(right, normal))));
}

/**
 * Four numbers for each vertex, as glTF has them. No chart is mirrored, so the fourth is always 1.
 * @param solid No vertex of it lies in two charts.
 */
export function tangentsOf({ indices, normals }: Solid, { berths }: Layout): Float32Array {
  const tangents = new Float32Array((4 * normals.length) / 3);
  for (const berth of berths) {
    for (const triangle of berth.chart.triangles) {
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const vertex = indices[corner];
        if (tangents[4 * vertex + 3] !== 0) continue;
        const at = 3 * vertex;
        tangents.set(tangentOf(berth, [normals[at], normals[at + 1], normals[at + 2]]), 4 * vertex);
        tangents[4 * vertex + 3] = 1;
      }
    }
  }
  return tangents;
}
