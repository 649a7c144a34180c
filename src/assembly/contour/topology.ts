/** A cell's topology, as the address of its record. `cell-topology.ts` numbers corners, edges and faces. */
import * as layout from '../generated/layout';
import { stride } from './samples';

declare function describe(inside: i32, solidCentres: i32, address: usize): void;

export function nextAxis(axis: i32): i32 {
  return select(0, axis + 1, axis === 2);
}

export function lastAxis(axis: i32): i32 {
  return select(2, axis - 1, axis === 0);
}

/** From a cell's sample to the sample at which each of its edges starts. */
export const EDGE_OFFSET = changetype<StaticArray<i32>>(memory.data(4 * 12));

/**
 * The four cells around an edge, counter-clockwise as seen from its far end, at `4·axis + i`: which
 * of each one's edges this is, how far back its sample lies, and the face through which it meets the
 * next.
 */
export const AROUND_EDGE = changetype<StaticArray<i32>>(memory.data(4 * 12));
export const AROUND_OFFSET = changetype<StaticArray<i32>>(memory.data(4 * 12));
export const AROUND_FACE = changetype<StaticArray<i32>>(memory.data(4 * 12));

for (let edge = 0; edge < 12; edge++) {
  for (let axis = 0; axis < 3; axis++)
    EDGE_OFFSET[edge] += stride(axis) * ((i32(layout.EDGE_START[edge]) >> axis) & 1);
}
for (let i = 0; i < 12; i++) {
  // The order 3, 2, 0, 1, in two bits each.
  AROUND_EDGE[i] = (i & ~3) + ((0b01_00_10_11 >> (2 * (i & 3))) & 3);
  AROUND_OFFSET[i] = EDGE_OFFSET[AROUND_EDGE[i]];
  AROUND_FACE[i] = 2 * (i & 1 ? lastAxis(i >> 2) : nextAxis(i >> 2)) + (i & 2 ? 0 : 1);
}

export function topologyOf(inside: i32, solidCentres: i32): usize {
  const record = usize(layout.TOPOLOGIES + (inside + 256 * solidCentres) * layout.TOPOLOGY_BYTES);
  if (sheetCount(record) === 0) describe(inside, solidCentres, record);
  return record;
}

export function sheetCount(topology: usize): i32 {
  return load<u8>(topology, layout.SHEET_COUNT);
}

/** Among all of the crossed edges. For the sheet after the last, their number. */
export function sheetStart(topology: usize, sheet: i32): i32 {
  return load<u8>(topology + sheet, layout.SHEET_STARTS);
}

export function crossedEdge(topology: usize, index: i32): i32 {
  return load<u8>(topology + index, layout.SHEET_EDGES);
}

export function isDoubled(topology: usize, face: i32): bool {
  return ((i32(load<u8>(topology, layout.DOUBLED_FACES)) >> face) & 1) !== 0;
}

export function partnerOf(topology: usize, face: i32, edge: i32): i32 {
  return load<u8>(topology + 12 * face + edge, layout.PARTNER);
}

export function cutCornerOf(topology: usize, face: i32, edge: i32): i32 {
  return load<u8>(topology + 12 * face + edge, layout.CUT_CORNER);
}
