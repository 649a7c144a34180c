/** The cells that a brick's triangles touch, and the sheets of surface in each. */
import { AMBIGUOUS_FACES, EDGE_START, SAMPLES, SIDE } from '../generated/layout';
import * as crossings from './crossings';
import * as field from './field';
import * as samples from './samples';
import {
  AROUND_OFFSET,
  crossedEdge,
  EDGE_OFFSET,
  lastAxis,
  nextAxis,
  sheetCount,
  sheetStart,
  topologyOf,
} from './topology';
import { findWeld } from './welds';

/** The brick's own crossings, which each become a polygon, are the first this many. */
export let owned = 0;
export let count = 0;
export const sampleOf = changetype<StaticArray<i16>>(memory.data(2 * SAMPLES));
export const topology = changetype<StaticArray<usize>>(memory.data(4 * SAMPLES));
/** At `12·cell + edge`, for the edges that are crossed. */
export const crossing = changetype<StaticArray<i16>>(memory.data(24 * SAMPLES));

/** One more than the cell at each sample, or 0. */
const ofSample = changetype<StaticArray<i16>>(memory.data(2 * SAMPLES));
const inside = changetype<StaticArray<u8>>(memory.data(SAMPLES));
const solidCentres = changetype<StaticArray<u8>>(memory.data(SAMPLES));

export function cellAt(sample: i32): i32 {
  return ofSample[sample] - 1;
}

function addOwn(row: i32, axis: i32, differing: i32): void {
  for (let bits = differing & samples.OWNED_BITS; bits !== 0; bits &= bits - 1)
    crossings.on(SIDE * row + ctz(bits), axis);
}

function findOwnCrossings(): void {
  const rows = samples.insideRows;
  for (let z = 1; z < SIDE - 1; z++) {
    for (let row = SIDE * z + 1; row < SIDE * z + SIDE - 1; row++) {
      const own = i32(rows[row]);
      addOwn(row, 0, own ^ (own >> 1));
      addOwn(row, 1, own ^ rows[row + 1]);
      addOwn(row, 2, own ^ rows[row + SIDE]);
    }
  }
}

/**
 * The field at a face's centre says which of its diagonals is joined. Both of its cells ask at the
 * same point, and the answer is right for any convex solid and for any convex hollow.
 */
function solidCentresOf(sample: i32, faces: i32): i32 {
  for (let face = 0; face < 6; face++) {
    const axis = face >> 1;
    const corner = sample + (face & 1) * samples.stride(axis);
    samples.place(face, corner, f64(axis !== 0) / 2, f64(axis !== 1) / 2, f64(axis !== 2) / 2);
  }
  field.askDistances(6);
  let solid = 0;
  for (let face = 0; face < 6; face++) if (samples.answer(face) < 0) solid |= 1 << face;
  return solid & faces;
}

function add(sample: i32): void {
  const rows = samples.insideRows;
  const x = samples.coordinate(sample, 0);
  const row = samples.coordinate(sample, 1) + SIDE * samples.coordinate(sample, 2);
  const corners =
    ((i32(rows[row]) >> x) & 3) |
    (((i32(rows[row + 1]) >> x) & 3) << 2) |
    (((i32(rows[row + SIDE]) >> x) & 3) << 4) |
    (((i32(rows[row + SIDE + 1]) >> x) & 3) << 6);
  const faces = i32(AMBIGUOUS_FACES[corners]);
  const centres = faces === 0 ? 0 : solidCentresOf(sample, faces);
  const record = topologyOf(corners, centres);
  const cell = count++;
  ofSample[sample] = i16(count);
  sampleOf[cell] = i16(sample);
  inside[cell] = u8(corners);
  solidCentres[cell] = u8(centres);
  topology[cell] = record;
  for (let i = 0, end = sheetStart(record, sheetCount(record)); i < end; i++) {
    const edge = crossedEdge(record, i);
    crossing[12 * cell + edge] = i16(crossings.on(sample + EDGE_OFFSET[edge], edge >> 2));
  }
}

/** Lists the cells, and adds their edges to the crossings. */
export function find(): void {
  for (let cell = 0; cell < count; cell++) ofSample[sampleOf[cell]] = 0;
  count = 0;
  crossings.clear();
  findOwnCrossings();
  owned = crossings.count;
  for (let i = 0; i < owned; i++) {
    const first = 4 * i32(crossings.axisOf[i]);
    for (let around = first; around < first + 4; around++) {
      const sample = crossings.sampleOf[i] - AROUND_OFFSET[around];
      if (ofSample[sample] === 0) add(sample);
    }
  }
}

/** Looks for welds along the diagonals that were joined, on each cell's three near faces. */
export function findDiagonalWelds(): void {
  for (let cell = 0; cell < count; cell++) {
    if (solidCentres[cell] === 0) continue;
    const corner = i32(sampleOf[cell]);
    for (let axis = 0; axis < 3; axis++) {
      if ((i32(solidCentres[cell]) & (1 << (2 * axis))) === 0) continue;
      const u = samples.stride(nextAxis(axis));
      const v = samples.stride(lastAxis(axis));
      if (inside[cell] & 1) findWeld(corner, corner + u + v);
      else findWeld(corner + u, corner + v);
    }
  }
}

/** Looks for welds along those of a cell's edges that have both ends inside. */
export function findEdgeWelds(cell: i32): void {
  for (let edge = 0; edge < 12; edge++) {
    const corner = i32(EDGE_START[edge]);
    const ends = (1 << corner) | (1 << (corner | (1 << (edge >> 2))));
    if ((i32(inside[cell]) & ends) !== ends) continue;
    const start = sampleOf[cell] + EDGE_OFFSET[edge];
    findWeld(start, start + samples.stride(edge >> 2));
  }
}
