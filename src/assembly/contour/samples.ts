/** The field at a brick's lattice points, and the places between them. */
import {
  BAND,
  DISTANCES,
  LAYER,
  OFFSET_X,
  OFFSET_Y,
  OFFSET_Z,
  SAMPLES,
  SIDE,
} from '../generated/layout';
import * as field from './field';

/** In a row's mask: the samples at which the brick's own edges start. */
export const OWNED_BITS = (1 << (SIDE - 1)) - 2;

/** In cells: how near zero a sample is in doubt. */
const DOUBT = 0.002;

/** In metres. Beyond the band they depend on what was pruned, so read them through `value`. */
export const distances = changetype<StaticArray<f32>>(DISTANCES);

/** At `y + SIDE·z`: bit x is set where the sample is inside. */
export const insideRows = changetype<StaticArray<u16>>(memory.data(2 * LAYER));

/** For each sample: its x, y and z in the brick, a byte each. Dividing would cost more. */
const coordinates = changetype<StaticArray<u8>>(memory.data(4 * SAMPLES));
for (let sample = 0; sample < SAMPLES; sample++) {
  coordinates[4 * sample] = u8(sample % SIDE);
  coordinates[4 * sample + 1] = u8((sample / SIDE) % SIDE);
  coordinates[4 * sample + 2] = u8(sample / LAYER);
}

/** The lattice coordinates of sample 0. */
export let originX = 0;
export let originY = 0;
export let originZ = 0;

/** In metres. */
export let cell: f64 = 1;
let perMetre: f64 = 1;

export function setCell(metres: f64): void {
  cell = metres;
  perMetre = 1 / metres;
}

export function moveTo(brickX: i32, brickY: i32, brickZ: i32): void {
  originX = brickX - 1;
  originY = brickY - 1;
  originZ = brickZ - 1;
}

/** From one sample to the next along an axis. */
export function stride(axis: i32): i32 {
  return select(1, select(SIDE, LAYER, axis === 1), axis === 0);
}

export function coordinate(sample: i32, axis: i32): i32 {
  return coordinates[4 * sample + axis];
}

// In metres: the place `offset` cells on from a sample. The whole part is summed first, so that the
// result does not depend on which brick asks.

export function x(sample: i32, offset: f64): f64 {
  return (f64(originX + coordinate(sample, 0)) + (OFFSET_X + offset)) * cell;
}

export function y(sample: i32, offset: f64): f64 {
  return (f64(originY + coordinate(sample, 1)) + (OFFSET_Y + offset)) * cell;
}

export function z(sample: i32, offset: f64): f64 {
  return (f64(originZ + coordinate(sample, 2)) + (OFFSET_Z + offset)) * cell;
}

/** Sets one of the field's points, by its offset in cells from a sample. */
export function place(point: i32, sample: i32, alongX: f64, alongY: f64, alongZ: f64): void {
  field.pointX[point] = f32(x(sample, alongX));
  field.pointY[point] = f32(y(sample, alongY));
  field.pointZ[point] = f32(z(sample, alongZ));
}

function limited(metres: f32): f64 {
  const cells = f64(metres) * perMetre;
  return cells > BAND ? BAND : cells < -BAND ? -BAND : cells;
}

/** In cells, and limited to the band, so that every brick which shares the sample agrees on it. */
export function value(sample: i32): f64 {
  return limited(distances[sample]);
}

/** Likewise, for one of the points of the field's last run. */
export function answer(point: i32): f64 {
  return limited(field.distance[point]);
}

/** The unit gradient that `heightOf` last read. */
export const gradient = changetype<StaticArray<f64>>(memory.data(8 * 3));

/**
 * After a run for gradients: a point's height above the surface, in cells. That is NaN far from the
 * surface, where bricks need not agree.
 */
export function heightOf(point: i32): f64 {
  const slopeX = f64(field.gradientX[point]);
  const slopeY = f64(field.gradientY[point]);
  const slopeZ = f64(field.gradientZ[point]);
  const inverse = 1 / sqrt(slopeX * slopeX + slopeY * slopeY + slopeZ * slopeZ);
  gradient[0] = slopeX * inverse;
  gradient[1] = slopeY * inverse;
  gradient[2] = slopeZ * inverse;
  const cells = answer(point);
  return abs(cells) < 1 ? cells * inverse : NaN;
}

/** In cells: the least distance that float32 surely tells apart at a sample. */
export function doubtAt(sample: i32): f64 {
  const reach = max(max(abs(x(sample, 0)), abs(y(sample, 0))), abs(z(sample, 0)));
  return DOUBT + 2e-7 * reach * perMetre;
}

/** Fills `distances` from the field. */
export function sampleLattice(): void {
  for (let i = 0; i < LAYER; i++) {
    field.pointX[i] = f32(x(i, 0));
    field.pointY[i] = f32(y(i, 0));
  }
  const allX = changetype<usize>(field.pointX);
  const allY = changetype<usize>(field.pointY);
  for (let start = 0; start < SAMPLES; start += LAYER) {
    const level = f32x4.splat(f32(z(start, 0)));
    for (let i = 0; i < 4 * LAYER; i += 16) {
      v128.store(allX + 4 * start + i, v128.load(allX + i));
      v128.store(allY + 4 * start + i, v128.load(allY + i));
      v128.store(changetype<usize>(field.pointZ) + 4 * start + i, level);
    }
  }
  field.askDistances(SAMPLES);
  memory.copy(DISTANCES, changetype<usize>(field.distance), 4 * SAMPLES);
}
