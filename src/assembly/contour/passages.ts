/**
 * Probes through the surface beside each suspect, and keeps those that go in and come out again. A
 * probe ends within four cells of its sample, where the brick's own short tape still holds.
 */
import { PASSAGE, SAMPLES } from '../generated/layout';
import * as field from './field';
import * as flaws from './flaws';
import * as samples from './samples';

/** In cells beneath the surface. Anything thicker than the last holds a sample. */
const DEPTHS = changetype<StaticArray<f64>>(
  memory.data<f64>([0.01, 0.04, 0.12, 0.25, 0.4, 0.6, 0.8, 1, 1.25, 1.5, 1.8]),
);
/** With one more, just past the noise. */
const RUNGS = 12;

/** Their rungs fit in one run of the field. */
const PROBES_AT_ONCE = 256;

/** In cells. */
const OVERSHOOT = 0.05;

/** In metres: the most that rounding can move a value, and the depths in ascending order. */
let noise: f64 = 0;
const depths = changetype<StaticArray<f64>>(memory.data(8 * RUNGS));

let count = 0;
/** Three for each probe: where it is in metres, and its way into the side that its suspect is not on. */
const points = changetype<StaticArray<f64>>(memory.data(24 * SAMPLES));
const directions = changetype<StaticArray<f64>>(memory.data(24 * SAMPLES));
/** 1 from outside the solid, and -1 from inside. */
const signs = changetype<StaticArray<f64>>(memory.data(8 * SAMPLES));
/** The gradient's length, which turns values into distances. */
const slopes = changetype<StaticArray<f64>>(memory.data(8 * SAMPLES));

/** After the cell has been set. */
export function setNoise(metres: f64): void {
  noise = metres;
  let rung = RUNGS - 1;
  for (; rung > 0 && DEPTHS[rung - 1] * samples.cell > 2.5 * noise; rung--)
    depths[rung] = DEPTHS[rung - 1] * samples.cell;
  depths[rung] = 2.5 * noise;
  while (--rung >= 0) depths[rung] = DEPTHS[rung] * samples.cell;
}

export function addSuspect(sample: i32): void {
  points[3 * count] = samples.x(sample, 0);
  points[3 * count + 1] = samples.y(sample, 0);
  points[3 * count + 2] = samples.z(sample, 0);
  signs[count++] = samples.value(sample) < 0 ? -1 : 1;
}

function place(point: i32, probe: i32, depth: f64): void {
  field.pointX[point] = f32(points[3 * probe] + directions[3 * probe] * depth);
  field.pointY[point] = f32(points[3 * probe + 1] + directions[3 * probe + 1] * depth);
  field.pointZ[point] = f32(points[3 * probe + 2] + directions[3 * probe + 2] * depth);
}

/** One step of Newton's method, from this deep. Drops the probes whose surface is farther than a cell. */
function moveToSurface(depth: f64): void {
  for (let i = 0; i < count; i++) place(i, i, depth);
  field.askGradients(count);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const value = f64(field.distance[i]);
    const x = f64(field.gradientX[i]);
    const y = f64(field.gradientY[i]);
    const z = f64(field.gradientZ[i]);
    const slope = sqrt(x * x + y * y + z * z);
    if (!(abs(value) < min(slope, 2) * samples.cell)) continue;
    for (let axis = 0; axis < 3; axis++) {
      const component = axis === 0 ? x : axis === 1 ? y : z;
      const from = points[3 * i + axis] + directions[3 * i + axis] * depth;
      points[3 * kept + axis] = from + component * (-value / (slope * slope));
      directions[3 * kept + axis] = component * (-signs[i] / slope);
    }
    slopes[kept] = slope;
    signs[kept++] = signs[i];
  }
  count = kept;
}

/** @param first The field's point for its first rung. */
function judge(probe: i32, first: i32): void {
  let deepest = 0;
  let lowest: f64 = Infinity;
  for (let rung = 0; rung < RUNGS; rung++) {
    const height = (signs[probe] * field.distance[first + rung]) / slopes[probe];
    if (height > 0 && lowest < -noise) {
      flaws.begin(PASSAGE);
      for (let axis = 0; axis < 3; axis++) flaws.write(points[3 * probe + axis]);
      for (let axis = 0; axis < 3; axis++) flaws.write(directions[3 * probe + axis]);
      flaws.write(signs[probe]);
      flaws.write(depths[deepest]);
      flaws.write(depths[rung]);
      return;
    }
    if (height >= lowest) continue;
    lowest = height;
    deepest = rung;
  }
}

/** Of the suspects that were added since the last time. */
export function findPassages(): void {
  moveToSurface(0);
  // A probe that only grazes a sharp edge goes on a little, and then turns to the face beside it.
  moveToSurface(OVERSHOOT * samples.cell);
  for (let first = 0; first < count; first += PROBES_AT_ONCE) {
    const probes = min(PROBES_AT_ONCE, count - first);
    for (let i = 0; i < probes * RUNGS; i++) place(i, first + i / RUNGS, depths[i % RUNGS]);
    field.askDistances(probes * RUNGS);
    for (let i = 0; i < probes; i++) judge(first + i, i * RUNGS);
  }
  count = 0;
}
