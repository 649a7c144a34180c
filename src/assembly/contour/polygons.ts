/**
 * Manifold dual contouring: a polygon around each crossed edge, through one vertex for each sheet of
 * surface in the cells around it.
 *
 * That alone is not manifold. Where both cells of an ambiguous face pass one sheet through it
 * twice, their two vertices would be joined by two edges at once. Each of those gets a vertex of
 * its own in the middle.
 */
import { CHUNK, KEYED_SIDE, SAMPLES, SLOTS } from '../generated/layout';
import * as cells from './cells';
import * as chunk from './chunk';
import * as crossings from './crossings';
import * as field from './field';
import { lesser } from './planes';
import * as samples from './samples';
import * as sides from './sides';
import {
  AROUND_EDGE,
  AROUND_FACE,
  AROUND_OFFSET,
  cutCornerOf,
  isDoubled,
  partnerOf,
} from './topology';
import * as vertices from './vertices';

/** A cell's first slots are its sheets'. The rest are for the middles on its three far faces. */
const SHEET_SLOTS = 4;

/** Of each polygon. */
const materials = changetype<StaticArray<u16>>(memory.data(6 * SAMPLES));
/** For each side of a vertex: the chunk's vertex that it last became, and with which material. */
const emitted = changetype<StaticArray<i32>>(memory.data(4 * sides.MOST_SIDES));
const emittedMaterial = changetype<StaticArray<i32>>(memory.data(4 * sides.MOST_SIDES));

/** The polygon in hand: its four cells and their sides. */
const quadCells = changetype<StaticArray<i32>>(memory.data(4 * 4));
const quadSides = changetype<StaticArray<i32>>(memory.data(4 * 4));
/** Its corners in order: `2·i` for the vertex of cell i, and `2·i + 1` for the middle after that. */
const corners = changetype<StaticArray<i32>>(memory.data(4 * 8));

const middlePosition = changetype<StaticArray<f32>>(memory.data(4 * 3));
const middleNormal = changetype<StaticArray<f32>>(memory.data(4 * 3));

function keyOf(sample: i32, slot: i32): i32 {
  const x = ((samples.originX + 1) & (CHUNK - 1)) + samples.coordinate(sample, 0);
  const y = ((samples.originY + 1) & (CHUNK - 1)) + samples.coordinate(sample, 1);
  const z = ((samples.originZ + 1) & (CHUNK - 1)) + samples.coordinate(sample, 2);
  return SLOTS * (x + KEYED_SIDE * (y + KEYED_SIDE * z)) + slot;
}

function emitAnew(side: i32, material: i32): i32 {
  const vertex = i32(sides.vertexOf[side]);
  const key = keyOf(vertices.sampleOf(vertex), vertices.sheetOf[vertex]);
  const found = chunk.vertex(key, material, vertices.positions, vertex, sides.normals, side);
  emittedMaterial[side] = material;
  emitted[side] = found;
  return found;
}

function emit(side: i32, material: i32): i32 {
  return emittedMaterial[side] === material ? emitted[side] : emitAnew(side, material);
}

/** The vertex halfway between a crossing and its partner, on a doubled face of one of its cells. */
function emitMiddle(crossing: i32, which: i32): i32 {
  const cell = quadCells[which];
  const around = 4 * i32(crossings.axisOf[crossing]) + which;
  const face = AROUND_FACE[around];
  const edge = AROUND_EDGE[around];
  const partner = i32(cells.crossing[12 * cell + partnerOf(cells.topology[cell], face, edge)]);
  for (let axis = 0; axis < 3; axis++) {
    middlePosition[axis] = f32((placeOf(crossing, axis) + placeOf(partner, axis)) / 2);
    middleNormal[axis] = f32(crossings.normals[3 * crossing + axis]);
  }
  const lowerCell = cells.sampleOf[cell] - (face & 1 ? 0 : samples.stride(face >> 1));
  const slot = SHEET_SLOTS + 4 * (face >> 1) + cutCornerOf(cells.topology[cell], face, edge);
  const key = keyOf(lowerCell, slot);
  return chunk.vertex(key, materials[crossing], middlePosition, 0, middleNormal, 0);
}

/** In metres, along one axis. */
function placeOf(crossing: i32, axis: i32): f64 {
  const sample = i32(crossings.sampleOf[crossing]);
  const offset = i32(crossings.axisOf[crossing]) === axis ? crossings.along[crossing] : 0;
  if (axis === 0) return samples.x(sample, offset);
  return axis === 1 ? samples.y(sample, offset) : samples.z(sample, offset);
}

/** 0 or 1: the corner whose diagonal leaves the smaller triangle larger, as the normal sees it. */
function betterDiagonal(crossing: i32, isOutward: bool): i32 {
  const p = vertices.positions;
  const a = 3 * i32(sides.vertexOf[quadSides[0]]);
  const b = 3 * i32(sides.vertexOf[quadSides[1]]);
  const c = 3 * i32(sides.vertexOf[quadSides[2]]);
  const d = 3 * i32(sides.vertexOf[quadSides[3]]);
  const ax = f64(p[a]);
  const ay = f64(p[a + 1]);
  const az = f64(p[a + 2]);
  const bx = f64(p[b]) - ax;
  const by = f64(p[b + 1]) - ay;
  const bz = f64(p[b + 2]) - az;
  const cx = f64(p[c]) - ax;
  const cy = f64(p[c + 1]) - ay;
  const cz = f64(p[c + 2]) - az;
  const dx = f64(p[d]) - ax;
  const dy = f64(p[d + 1]) - ay;
  const dz = f64(p[d + 2]) - az;
  const sign = f64(2 * i32(isOutward) - 1);
  const x = sign * crossings.normals[3 * crossing];
  const y = sign * crossings.normals[3 * crossing + 1];
  const z = sign * crossings.normals[3 * crossing + 2];
  // Twice each triangle's signed area.
  const abc = x * (by * cz - bz * cy) + y * (bz * cx - bx * cz) + z * (bx * cy - by * cx);
  const acd = x * (cy * dz - cz * dy) + y * (cz * dx - cx * dz) + z * (cx * dy - cy * dx);
  const abd = x * (by * dz - bz * dy) + y * (bz * dx - bx * dz) + z * (bx * dy - by * dx);
  return i32(!(lesser(abc, acd) >= lesser(abd, abc + acd - abd)));
}

function addQuad(crossing: i32, isOutward: bool): void {
  const material = i32(materials[crossing]);
  const hub = betterDiagonal(crossing, isOutward);
  const flip = 1 - i32(isOutward);
  // In the order of their first use.
  const first = emit(quadSides[hub], material);
  const second = emit(quadSides[(hub + 1 + flip) & 3], material);
  const third = emit(quadSides[(hub + 2 - flip) & 3], material);
  const last = emit(quadSides[(hub + 3) & 3], material);
  chunk.triangle(first, second, third);
  chunk.triangle(first, select(last, third, flip), select(second, last, flip));
}

function emitCorner(crossing: i32, corner: i32): i32 {
  const which = corners[corner] >> 1;
  if (corners[corner] & 1) return emitMiddle(crossing, which);
  return emit(quadSides[which], materials[crossing]);
}

/** A fan from a middle adds only edges that no other polygon can have. */
function addFan(crossing: i32, isOutward: bool, middles: i32): void {
  let count = 0;
  for (let i = 0; i < 4; i++) {
    corners[count++] = 2 * i;
    if (middles & (1 << i)) corners[count++] = 2 * i + 1;
  }
  const hub = ctz(middles) + 1;
  const flip = 1 - i32(isOutward);
  for (let i = 1; i < count - 1; i++) {
    const a = emitCorner(crossing, hub);
    const b = emitCorner(crossing, (hub + i + flip) % count);
    chunk.triangle(a, b, emitCorner(crossing, (hub + i + 1 - flip) % count));
  }
}

function addPolygon(crossing: i32): void {
  const sample = i32(crossings.sampleOf[crossing]);
  const around = 4 * i32(crossings.axisOf[crossing]);
  let middles = 0;
  for (let i = 0; i < 4; i++) {
    const cell = cells.cellAt(sample - AROUND_OFFSET[around + i]);
    quadCells[i] = cell;
    quadSides[i] = sides.ofEdge[12 * cell + AROUND_EDGE[around + i]];
    const face = AROUND_FACE[around + i];
    if (!isDoubled(cells.topology[cell], face)) continue;
    const next = cells.cellAt(sample - AROUND_OFFSET[around + ((i + 1) & 3)]);
    if (isDoubled(cells.topology[next], face ^ 1)) middles |= 1 << i;
  }
  const isOutward = samples.distances[sample] < 0;
  if (middles === 0) addQuad(crossing, isOutward);
  else addFan(crossing, isOutward, middles);
}

/** @param onlyMaterial Of the whole tape, or negative if it has several. */
export function addPolygons(onlyMaterial: i32): void {
  const count = cells.owned;
  if (onlyMaterial < 0) {
    for (let i = 0; i < count; i++) crossings.place(i, i, crossings.along[i]);
    field.askTags(count);
  }
  for (let i = 0; i < count; i++)
    materials[i] = u16(onlyMaterial < 0 ? i32(field.tag[i]) : onlyMaterial);
  for (let side = 0; side < sides.count; side++) emittedMaterial[side] = -1;
  for (let crossing = 0; crossing < count; crossing++) addPolygon(crossing);
}
