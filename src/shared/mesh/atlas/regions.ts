/** Divides a surface into regions that each face one of the six ways along the axes. */
import { perAxis, type Vector } from '../../geometry/vector';
import type { Facets } from './facets';

/** The least cosine between a triangle and the way from which it is seen. */
export const LEAST_FACING = 0.3;

/** By axis. They differ, so that a face at exactly 45° is not left to its rounding. */
const PREFERENCES = [1, 1.027, 1.013];

const MERGING_ROUNDS = 4;

export interface Region {
  readonly triangles: Uint32Array;
  readonly facing: Vector;
}

interface Growing {
  readonly pieces: Uint32Array[];
  /** Twice the axis, and one more for its negative side. */
  readonly way: number;
  /** A bit for each way that all of its triangles face well enough. */
  ways: number;
  area: number;
  /** The region that took it in. */
  into?: Growing;
}

/** For each triangle: the ways that it faces well enough, and the one of them that its shading faces best. */
function waysOf(facets: Facets, triangles: Uint32Array): { best: Uint8Array; all: Uint8Array } {
  const { indices, normals } = facets.solid;
  const [best, all] = [new Uint8Array(indices.length / 3), new Uint8Array(indices.length / 3)];
  for (const triangle of triangles) {
    let most = -Infinity;
    for (let way = 0; way < 6; way++) {
      const [axis, sign] = [way >> 1, way & 1 ? -1 : 1];
      const facing = sign * facets.normals[3 * triangle + axis];
      if (facing < LEAST_FACING && facets.areas[triangle] > 0) continue;
      all[triangle] |= 1 << way;
      let shading = 0;
      for (let k = 0; k < 3; k++) shading += normals[3 * indices[3 * triangle + k] + axis];
      shading *= sign * PREFERENCES[axis];
      if (shading <= most) continue;
      most = shading;
      best[triangle] = way;
    }
  }
  return { best, all };
}

function rootOf(region: Growing): Growing {
  while (region.into) region = region.into;
  return region;
}

function joined(pieces: readonly Uint32Array[]): Uint32Array {
  const all = new Uint32Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (all.set(piece, at), at + piece.length), 0);
  return all;
}

/**
 * Regions end at creases and at painted borders.
 * @param narrowest In metres. A region with less area than this times its perimeter would be mostly
 * gutter, and joins a larger neighbour if it can, across a crease too.
 */
export function regionsOf(facets: Facets, triangles: Uint32Array, narrowest: number): Region[] {
  const { best, all } = waysOf(facets, triangles);
  const isSmooth = (corner: number): boolean =>
    best[facets.across(corner)] === best[Math.floor(corner / 3)] && !facets.isCrease(corner);
  const firsts = facets.piecesOf(triangles, isSmooth).map((piece): Growing => ({
    pieces: [piece],
    way: best[piece[0]],
    ways: piece.reduce((ways, triangle) => ways & all[triangle], 0xff),
    area: facets.areaOf(piece),
  }));
  const numbers = new Uint32Array(best.length);
  firsts.forEach(({ pieces: [piece] }, i) => piece.forEach((triangle) => (numbers[triangle] = i)));

  /** Gives whether it is still narrow and alone. */
  function merge(region: Growing): boolean {
    const borders = new Map<Growing, number>();
    let perimeter = 0;
    for (const corner of facets.rimOf(joined(region.pieces))) {
      const [length, across] = [facets.lengthAt(corner), facets.across(corner)];
      perimeter += length;
      const other = across >= 0 && rootOf(firsts[numbers[across]]);
      if (other && other.area >= region.area && region.ways & (1 << other.way))
        borders.set(other, (borders.get(other) ?? 0) + length);
    }
    if (region.area > narrowest * perimeter) return false;
    if (borders.size === 0) return true;
    const [into] = [...borders].reduce((a, b) => (b[1] > a[1] ? b : a));
    for (const piece of region.pieces) into.pieces.push(piece);
    into.ways &= region.ways;
    into.area += region.area;
    region.into = into;
    return false;
  }
  let narrow = firsts;
  for (let round = 0; round < MERGING_ROUNDS; round++)
    narrow = narrow.toSorted((a, b) => a.area - b.area).filter(merge);
  return firsts
    .filter(({ into }) => !into)
    .map(({ pieces, way }) => ({
      triangles: joined(pieces),
      facing: perAxis((axis) => (axis === way >> 1 ? 1 - 2 * (way & 1) : 0)),
    }));
}
