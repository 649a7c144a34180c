/** The normals of a brick's vertices. A vertex has one side, or at a crease several. */
import { SAMPLES } from '../generated/layout';
import * as cells from './cells';
import * as field from './field';
import * as planes from './planes';
import * as samples from './samples';

/** One for every edge of every cell. */
export const MOST_SIDES = 12 * SAMPLES;

/** Normals that agree this well are on one side of a crease. */
const ONE_SIDE = planes.cosineOf(25);

/** A gradient this near to a side's normal is that side's own. */
const SAME_SIDE = planes.cosineOf(10);

export let count = 0;
export const vertexOf = changetype<StaticArray<i16>>(memory.data(2 * MOST_SIDES));
/** Three for each side, of unit length. */
export const normals = changetype<StaticArray<f32>>(memory.data(12 * MOST_SIDES));
/** At `12·cell + edge`: the side that the edge's polygon uses. */
export const ofEdge = changetype<StaticArray<i16>>(memory.data(2 * MOST_SIDES));

/** The sides of creases, each with a place on it near its vertex, in metres. */
const creased = changetype<StaticArray<i16>>(memory.data(2 * MOST_SIDES));
const creasePlaces = changetype<StaticArray<f32>>(memory.data(12 * MOST_SIDES));
let creaseCount = 0;
const direction = changetype<StaticArray<f64>>(memory.data(8 * 3));
const place = changetype<StaticArray<f64>>(memory.data(8 * 3));

export function clear(): void {
  count = creaseCount = 0;
}

export function setNormal(side: i32, normal: StaticArray<f64>): void {
  normals[3 * side] = f32(normal[0]);
  normals[3 * side + 1] = f32(normal[1]);
  normals[3 * side + 2] = f32(normal[2]);
}

/** The cosine between a side's normal and the gradient that was last read. */
export function agreementOf(side: i32): f64 {
  return (
    samples.gradient[0] * normals[3 * side] +
    samples.gradient[1] * normals[3 * side + 1] +
    samples.gradient[2] * normals[3 * side + 2]
  );
}

/** Gives a vertex one side, for all of the planes' edges. */
export function addOnly(vertex: i32, cell: i32): i32 {
  const side = count++;
  vertexOf[side] = i16(vertex);
  setNormal(side, planes.normal);
  for (let i = 0; i < planes.count; i++) ofEdge[12 * cell + planes.edges[i]] = i16(side);
  return side;
}

/**
 * Sorts the planes into sides, each led by the first plane that no earlier side took.
 * @param places Holds the vertex's place, in cells from its cell's corner.
 */
export function addCrease(vertex: i32, cell: i32, places: StaticArray<f64>): void {
  const together = max(ONE_SIDE, sqrt((1 + planes.agreement) / 2));
  let taken = 0;
  for (let leader = 0; leader < planes.count; leader++) {
    if (taken & (1 << leader)) continue;
    const side = count++;
    let members = 0;
    for (let axis = 0; axis < 3; axis++) direction[axis] = place[axis] = 0;
    for (let i = leader; i < planes.count; i++) {
      if (taken & (1 << i) || (i > leader && planes.cosine(i, planes.normals, leader) < together))
        continue;
      taken |= 1 << i;
      members++;
      ofEdge[12 * cell + planes.edges[i]] = i16(side);
      for (let axis = 0; axis < 3; axis++) {
        direction[axis] += planes.normals[3 * i + axis];
        place[axis] += planes.points[3 * i + axis];
      }
    }
    const size = sqrt(
      direction[0] * direction[0] + direction[1] * direction[1] + direction[2] * direction[2],
    );
    for (let axis = 0; axis < 3; axis++) {
      direction[axis] /= size;
      place[axis] = 0.8 * places[3 * vertex + axis] + (0.2 * place[axis]) / members;
    }
    vertexOf[side] = i16(vertex);
    setNormal(side, direction);

    const sample = i32(cells.sampleOf[cell]);
    creasePlaces[3 * creaseCount] = f32(samples.x(sample, place[0]));
    creasePlaces[3 * creaseCount + 1] = f32(samples.y(sample, place[1]));
    creasePlaces[3 * creaseCount + 2] = f32(samples.z(sample, place[2]));
    creased[creaseCount++] = i16(side);
  }
}

/** On a curved side, the crossings' normals lag the vertex's by up to half a cell of turning. */
export function refineCreases(): void {
  for (let first = 0; first < creaseCount; first += SAMPLES) {
    const points = min(SAMPLES, creaseCount - first);
    for (let i = 0; i < points; i++) {
      field.pointX[i] = creasePlaces[3 * (first + i)];
      field.pointY[i] = creasePlaces[3 * (first + i) + 1];
      field.pointZ[i] = creasePlaces[3 * (first + i) + 2];
    }
    field.askGradients(points);
    for (let i = 0; i < points; i++) {
      const side = i32(creased[first + i]);
      const isNear = abs(samples.heightOf(i)) < 0.5;
      if (isNear && agreementOf(side) > SAME_SIDE) setNormal(side, samples.gradient);
    }
  }
}
