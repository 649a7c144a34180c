/** Decides which samples are inside, and overrules those whose own sign would mislead. */
import { DISTANCES, LAYER, SAMPLES, SIDE } from '../generated/layout';
import { isCrumb } from './crumbs';
import * as field from './field';
import * as samples from './samples';

/** In cells: how far around a sample in doubt the field decides. */
const PROBE = 0.025;

const ROW_BITS = (1 << SIDE) - 1;

const doubtful = changetype<StaticArray<i16>>(memory.data(2 * SAMPLES));
const crumbs = changetype<StaticArray<i16>>(memory.data(2 * SAMPLES));
const opposites = changetype<StaticArray<f64>>(memory.data(8 * SAMPLES));

/** From three masks of four lanes. */
function rowOf(a: v128, b: v128, c: v128): i32 {
  const bytes = i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, c));
  return i8x16.bitmask(bytes) & ROW_BITS;
}

/** Fills the rows, and gives how many samples are in doubt. */
function classify(): i32 {
  const widest = 1.01 * max(samples.doubtAt(0), samples.doubtAt(SAMPLES - 1));
  const doubt = f32x4.splat(f32(widest * samples.cell));
  const zero = f32x4.splat(0);
  let count = 0;
  for (let row = 0; row < LAYER; row++) {
    const at = DISTANCES + 4 * SIDE * row;
    const a = v128.load(at);
    const b = v128.load(at, 16);
    const c = v128.load(at, 32);
    samples.insideRows[row] = u16(rowOf(f32x4.lt(a, zero), f32x4.lt(b, zero), f32x4.lt(c, zero)));
    let near = rowOf(
      f32x4.lt(f32x4.abs(a), doubt),
      f32x4.lt(f32x4.abs(b), doubt),
      f32x4.lt(f32x4.abs(c), doubt),
    );
    for (; near !== 0; near &= near - 1) {
      const sample = SIDE * row + ctz(near);
      if (abs(samples.value(sample)) < samples.doubtAt(sample)) doubtful[count++] = i16(sample);
    }
  }
  return count;
}

/** Asks only about the samples that have no neighbour of their own sign in this brick. */
function findCrumbs(): i32 {
  const rows = samples.insideRows;
  const last = SIDE - 1;
  let count = 0;
  for (let z = 0, row = 0; z < SIDE; z++) {
    for (let y = 0; y < SIDE; y++, row++) {
      const own = i32(rows[row]);
      let lonely = ((own ^ (own << 1)) | 1) & ((own ^ (own >> 1)) | (1 << last));
      if (lonely === 0) continue;
      if (y > 0) lonely &= own ^ rows[row - 1];
      if (y < last) lonely &= own ^ rows[row + 1];
      if (z > 0) lonely &= own ^ rows[row - SIDE];
      if (z < last) lonely &= own ^ rows[row + SIDE];
      for (; lonely !== 0; lonely &= lonely - 1) {
        const sample = SIDE * row + ctz(lonely);
        if (!isCrumb(sample)) continue;
        opposites[count] = samples.value(sample) < 0 ? PROBE : -PROBE;
        crumbs[count++] = i16(sample);
      }
    }
  }
  return count;
}

function overrule(sample: i32, cells: f64): void {
  const row = sample / SIDE;
  const bit = u16(1) << u16(samples.coordinate(sample, 0));
  const metres = f32(cells * samples.cell);
  // A zero loses its sign.
  samples.distances[sample] = metres === 0 ? 0 : metres;
  if (metres < 0) samples.insideRows[row] |= bit;
  else samples.insideRows[row] &= ~bit;
}

/**
 * Where solids touch, or a cut ends flush, the field touches zero without crossing it, and rounding
 * could give a sample there either sign: a bubble, or a speck. The mean over a small tetrahedron
 * around it decides.
 */
function settleDoubts(count: i32): void {
  for (let probe = 0; probe < 4 * count; probe++) {
    const x: f64 = probe & 1 ? 1 : -1;
    const y: f64 = probe & 2 ? 1 : -1;
    samples.place(probe, doubtful[probe >> 2], PROBE * x, PROBE * y, PROBE * x * y);
  }
  field.askDistances(4 * count);
  for (let i = 0; i < count; i++) {
    let total: f64 = 0;
    for (let probe = 4 * i; probe < 4 * i + 4; probe++) total += samples.answer(probe);
    overrule(doubtful[i], total / 4);
  }
}

export function settleSigns(): void {
  const doubts = classify();
  // Crumbs are found before doubts are settled, since a brick sees only its own doubts.
  const found = findCrumbs();
  settleDoubts(doubts);
  for (let i = 0; i < found; i++) overrule(crumbs[i], opposites[i]);
}
