/**
 * One vertex for each sheet of surface in a cell, with its normals.
 *
 * A gently curved sheet gets its mean crossing, moved onto the surface. A bent one gets the meeting
 * point of its tangent planes, and the field there tells a crease from a tight curve. Unlike the
 * usual method, a crease's vertex may leave its cell: a turned edge often passes beside the cells
 * that see both its faces, and holding their vertices back would notch it.
 */
import { ESCAPE, SAMPLES } from '../generated/layout';
import * as cells from './cells';
import * as field from './field';
import * as flaws from './flaws';
import * as planes from './planes';
import * as samples from './samples';
import * as sides from './sides';
import { findTightCurve } from './tight-curves';
import { sheetCount } from './topology';

/** Four sheets in every cell. */
const MOST = 4 * SAMPLES;

/** Normals that agree this well are those of a plane, and of a gentle curve. */
const FLAT = planes.cosineOf(0.05);
const GENTLE = planes.cosineOf(10);

/** Normals that differ by more than this may be those of two solids that face each other. */
const FACING = planes.cosineOf(100);

/** In cells: an edge that is rounded more tightly than this counts as a crease. */
const TIGHTEST_ROUND = 0.4;

/** Of a vertex whose sheet is bent, until it is known whether that is a crease. */
const NO_SIDE: i16 = -1;

export const cellOf = changetype<StaticArray<i16>>(memory.data(2 * MOST));
/** Which of its cell's sheets each vertex is. */
export const sheetOf = changetype<StaticArray<u8>>(memory.data(MOST));
/** Three for each vertex, in metres. */
export const positions = changetype<StaticArray<f32>>(memory.data(12 * MOST));

/** Three for each vertex, in cells from its cell's corner. */
const places = changetype<StaticArray<f64>>(memory.data(24 * MOST));
const onlySide = changetype<StaticArray<i16>>(memory.data(2 * MOST));
/** The vertices whose places wait for the field's word. */
const waiting = changetype<StaticArray<i16>>(memory.data(2 * MOST));

export function sampleOf(vertex: i32): i32 {
  return cells.sampleOf[cellOf[vertex]];
}

function finish(vertex: i32): void {
  const sample = sampleOf(vertex);
  positions[3 * vertex] = f32(samples.x(sample, places[3 * vertex]));
  positions[3 * vertex + 1] = f32(samples.y(sample, places[3 * vertex + 1]));
  positions[3 * vertex + 2] = f32(samples.z(sample, places[3 * vertex + 2]));
}

function descend(vertex: i32, height: f64): void {
  places[3 * vertex] -= height * samples.gradient[0];
  places[3 * vertex + 1] -= height * samples.gradient[1];
  places[3 * vertex + 2] -= height * samples.gradient[2];
}

/** In cells: how far the vertex lies outside its cell; negative within. */
function outsideOf(vertex: i32): f64 {
  const at = 3 * vertex;
  return (
    max(max(abs(places[at] - 0.5), abs(places[at + 1] - 0.5)), abs(places[at + 2] - 0.5)) - 0.5
  );
}

function moveToCentre(vertex: i32): void {
  places[3 * vertex] = planes.centre[0];
  places[3 * vertex + 1] = planes.centre[1];
  places[3 * vertex + 2] = planes.centre[2];
}

function smoothen(vertex: i32): void {
  onlySide[vertex] = i16(sides.addOnly(vertex, cellOf[vertex]));
}

/** Chooses a place for each sheet's vertex, and returns how many need the field. */
function proposeAll(): i32 {
  let count = 0;
  for (let cell = 0, vertex = 0; cell < cells.count; cell++) {
    for (let sheet = 0; sheet < sheetCount(cells.topology[cell]); sheet++, vertex++) {
      cellOf[vertex] = i16(cell);
      sheetOf[vertex] = u8(sheet);
      onlySide[vertex] = NO_SIDE;
      planes.read(cell, sheet);
      if (planes.agreement >= GENTLE) {
        moveToCentre(vertex);
        smoothen(vertex);
      } else {
        if (flaws.areSought && planes.agreement < FACING) cells.findEdgeWelds(cell);
        planes.meet(places, 3 * vertex);
        if (outsideOf(vertex) > ESCAPE) moveToCentre(vertex);
      }
      if (planes.agreement >= FLAT) finish(vertex);
      else waiting[count++] = i16(vertex);
    }
  }
  return count;
}

function settleSmooth(vertex: i32, height: f64): void {
  const side = i32(onlySide[vertex]);
  // In a thin wall the nearest surface may be the other sheet.
  if (abs(height) < 0.5 && sides.agreementOf(side) > 0.7) {
    descend(vertex, height);
    sides.setNormal(side, samples.gradient);
  }
  finish(vertex);
}

/**
 * On a curve the gradient at the planes' meeting point lies between their normals, and the point
 * stands off the surface. On a crease it is one face's normal, or the point is on the surface.
 */
function isCrease(height: f64): bool {
  const spread = Math.acos(max(planes.agreement, -1));
  let farthest: f64 = 1;
  for (let i = 0; i < planes.count; i++)
    farthest = planes.lesser(farthest, planes.cosine(i, samples.gradient, 0));
  if (farthest < Math.cos(0.85 * spread)) return true;
  return spread > 0.7 && abs(height) < TIGHTEST_ROUND * (1 / Math.cos(spread / 2) - 1);
}

function settleCrease(vertex: i32, height: f64, outside: f64): void {
  const doubt = samples.doubtAt(sampleOf(vertex));
  if (abs(height) > doubt) descend(vertex, height);
  if (outside > -doubt) {
    // Several cells may have found this same corner, so each steps back towards its own.
    const at = 3 * vertex;
    const x = planes.centre[0] - places[at];
    const y = planes.centre[1] - places[at + 1];
    const z = planes.centre[2] - places[at + 2];
    const share = min((3 * doubt) / sqrt(x * x + y * y + z * z), 0.5);
    places[at] += share * x;
    places[at + 1] += share * y;
    places[at + 2] += share * z;
  }
  finish(vertex);
  sides.addCrease(vertex, cellOf[vertex], places);
}

/** False if the planes' meeting point will not do, and the vertex has gone to their centre. */
function settleBent(vertex: i32, height: f64): bool {
  planes.read(cellOf[vertex], sheetOf[vertex]);
  const outside = outsideOf(vertex);
  const isNear = abs(height) < (outside > 0 ? 0.15 : 0.5);
  if (isNear && isCrease(height)) {
    settleCrease(vertex, height, outside);
    return true;
  }
  if (flaws.areSought) findTightCurve(sampleOf(vertex));
  smoothen(vertex);
  const willDo = isNear && outside <= 0;
  if (willDo) settleSmooth(vertex, height);
  else moveToCentre(vertex);
  return willDo;
}

/** Asks the field at the waiting vertices' places, and returns how many must try again. */
function settleAll(count: i32): i32 {
  for (let i = 0; i < count; i++) {
    const at = 3 * i32(waiting[i]);
    samples.place(i, sampleOf(waiting[i]), places[at], places[at + 1], places[at + 2]);
  }
  field.askGradients(count);

  let refused = 0;
  for (let i = 0; i < count; i++) {
    const vertex = waiting[i];
    const height = samples.heightOf(i);
    if (onlySide[vertex] !== NO_SIDE) settleSmooth(vertex, height);
    else if (!settleBent(vertex, height)) waiting[refused++] = vertex;
  }
  return refused;
}

export function solve(): void {
  sides.clear();
  let count = proposeAll();
  // Twice at most: a vertex that is refused tries again as a smooth one.
  while (count > 0) count = settleAll(count);
  sides.refineCreases();
}
