/**
 * Where the surface crosses a brick's edges, and its normal there. Each answer depends on its edge
 * alone, so two bricks that share an edge agree to the bit.
 */
import { SAMPLES } from '../generated/layout';
import * as field from './field';
import * as samples from './samples';

const MOST = 3 * SAMPLES;
const BISECTIONS = 7;

export let count = 0;
/** The sample at which each crossing's edge starts, and the edge's axis. */
export const sampleOf = changetype<StaticArray<i16>>(memory.data(2 * MOST));
export const axisOf = changetype<StaticArray<u8>>(memory.data(MOST));
/** How far along its edge, from 0 to 1. */
export const along = changetype<StaticArray<f64>>(memory.data(8 * MOST));
/** Three for each, of unit length. */
export const normals = changetype<StaticArray<f64>>(memory.data(24 * MOST));

/** At `3·sample + axis`: one more than the edge's crossing, or 0. */
const ofEdge = changetype<StaticArray<i16>>(memory.data(2 * MOST));
// The crossings that need a search, each with the bracket that holds its root.
const hard = changetype<StaticArray<i16>>(memory.data(2 * MOST));
const from = changetype<StaticArray<f64>>(memory.data(8 * MOST));
const to = changetype<StaticArray<f64>>(memory.data(8 * MOST));
const valueFrom = changetype<StaticArray<f64>>(memory.data(8 * MOST));
const valueTo = changetype<StaticArray<f64>>(memory.data(8 * MOST));

export function clear(): void {
  for (let i = 0; i < count; i++) ofEdge[3 * i32(sampleOf[i]) + i32(axisOf[i])] = 0;
  count = 0;
}

/** The number of an edge's crossing, which is added if it is new. */
export function on(sample: i32, axis: i32): i32 {
  const known = i32(ofEdge[3 * sample + axis]);
  if (known > 0) return known - 1;
  sampleOf[count] = i16(sample);
  axisOf[count] = u8(axis);
  ofEdge[3 * sample + axis] = i16(count + 1);
  return count++;
}

/** Sets one of the field's points to a place along a crossing's edge. */
export function place(point: i32, crossing: i32, share: f64): void {
  const axis = i32(axisOf[crossing]);
  samples.place(
    point,
    sampleOf[crossing],
    share * f64(axis === 0),
    share * f64(axis === 1),
    share * f64(axis === 2),
  );
}

function slopeAt(point: i32, crossing: i32): f64 {
  const plane = changetype<usize>(field.gradientY) - changetype<usize>(field.gradientX);
  return load<f32>(changetype<usize>(field.gradientX) + plane * axisOf[crossing] + 4 * point);
}

/** Where the gradient vanishes, the edge's own direction out of the solid stands in. */
function readNormal(point: i32, crossing: i32): void {
  const x = f64(field.gradientX[point]);
  const y = f64(field.gradientY[point]);
  const z = f64(field.gradientZ[point]);
  const size = sqrt(x * x + y * y + z * z);
  const at = 3 * crossing;
  if (size > 0 && size < Infinity) {
    const inverse = 1 / size;
    normals[at] = x * inverse;
    normals[at + 1] = y * inverse;
    normals[at + 2] = z * inverse;
  } else {
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = 0;
    normals[at + axisOf[crossing]] = samples.value(sampleOf[crossing]) < 0 ? 1 : -1;
  }
}

/** Settles the edges along which the field is nearly straight, and returns how many are left. */
function interpolate(): i32 {
  for (let i = 0; i < count; i++) {
    const start = samples.value(sampleOf[i]);
    const end = samples.value(sampleOf[i] + samples.stride(axisOf[i]));
    valueFrom[i] = start;
    valueTo[i] = end;
    along[i] = start / (start - end);
    place(i, i, along[i]);
  }
  field.askGradients(count);

  let left = 0;
  for (let i = 0; i < count; i++) {
    const rise = valueTo[i] - valueFrom[i];
    const slope = slopeAt(i, i);
    const step = samples.answer(i) / slope;
    if (abs(step) < 0.05 && abs(slope - rise) < 0.3 * abs(rise)) {
      const share = along[i] - step;
      along[i] = share > 1 ? 1 : share > 0 ? share : 0;
      readNormal(i, i);
    } else {
      hard[left] = i16(i);
      from[left] = 0;
      to[left] = 1;
      valueFrom[left] = valueFrom[i];
      valueTo[left++] = valueTo[i];
    }
  }
  return left;
}

/** By bisection, which finds a change of sign. Newton's method also finds where solids touch. */
function search(left: i32): void {
  for (let round = 0; round < BISECTIONS; round++) {
    for (let i = 0; i < left; i++) place(i, hard[i], (from[i] + to[i]) / 2);
    field.askDistances(left);
    for (let i = 0; i < left; i++) {
      const value = samples.answer(i);
      const isBeforeRoot = value < 0 === valueFrom[i] < 0;
      (isBeforeRoot ? from : to)[i] = (from[i] + to[i]) / 2;
      (isBeforeRoot ? valueFrom : valueTo)[i] = value;
    }
  }
  for (let i = 0; i < left; i++) {
    along[hard[i]] = from[i] + ((to[i] - from[i]) * valueFrom[i]) / (valueFrom[i] - valueTo[i]);
    place(i, hard[i], along[hard[i]]);
  }
  field.askGradients(left);
  for (let i = 0; i < left; i++) {
    const polished = along[hard[i]] - samples.answer(i) / slopeAt(i, hard[i]);
    if (polished >= from[i] && polished <= to[i]) along[hard[i]] = polished;
    readNormal(i, hard[i]);
  }
}

export function solve(): void {
  const left = interpolate();
  if (left > 0) search(left);
}
