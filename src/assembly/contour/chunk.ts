/** Gathers the triangles of a chunk's bricks, which share the vertices along their borders. */
import * as layout from '../generated/layout';

const positions = changetype<StaticArray<f32>>(layout.BUILT_POSITIONS);
const normals = changetype<StaticArray<f32>>(layout.BUILT_NORMALS);
const materials = changetype<StaticArray<u16>>(layout.BUILT_MATERIALS);
const keys = changetype<StaticArray<i32>>(layout.BUILT_KEYS);
const indices = changetype<StaticArray<i32>>(layout.BUILT_INDICES);
const brickEnds = changetype<StaticArray<i32>>(layout.BRICK_ENDS);

const oldPositions = changetype<StaticArray<f32>>(layout.OLD_POSITIONS);
const oldNormals = changetype<StaticArray<f32>>(layout.OLD_NORMALS);
const oldMaterials = changetype<StaticArray<u16>>(layout.OLD_MATERIALS);
const oldKeys = changetype<StaticArray<i32>>(layout.OLD_KEYS);
const oldIndices = changetype<StaticArray<i32>>(layout.OLD_INDICES);
/** What each of the old chunk's vertices has become, or -1. */
const renumbered = changetype<StaticArray<i32>>(layout.RENUMBERED);

/** The vertices of each cell, as a linked list. Each link is one more than a vertex, and 0 ends it. */
const lastInCell = changetype<StaticArray<i32>>(
  memory.data(4 * layout.KEYED_SIDE * layout.KEYED_SIDE * layout.KEYED_SIDE),
);
const previous = changetype<StaticArray<i32>>(layout.PREVIOUS);

let vertices = 0;
let corners = 0;

function cellOf(key: i32): i32 {
  return u32(key) / u32(layout.SLOTS);
}

/** The sign of a zero can depend on what was pruned. */
function unsigned(component: f32): f32 {
  const bits = reinterpret<i32>(component);
  return reinterpret<f32>(select(0, bits, bits === 1 << 31));
}

export function clear(): void {
  for (let v = 0; v < vertices; v++) lastInCell[cellOf(keys[v])] = 0;
  vertices = corners = 0;
  memory.fill(layout.BRICK_ENDS, 0, 4 * layout.BRICKS_IN_CHUNK);
}

/** Finds or adds a vertex. Its position and normal are the triples with these numbers. */
export function vertex(
  key: i32,
  material: i32,
  places: StaticArray<f32>,
  position: i32,
  directions: StaticArray<f32>,
  normal: i32,
): i32 {
  const cell = cellOf(key);
  const x = directions[3 * normal];
  const y = directions[3 * normal + 1];
  const z = directions[3 * normal + 2];
  for (let v = lastInCell[cell] - 1; v >= 0; v = previous[v] - 1) {
    const isSame = normals[3 * v] === x && normals[3 * v + 1] === y && normals[3 * v + 2] === z;
    if (isSame && keys[v] === key && i32(materials[v]) === material) return v;
  }
  const v = vertices++;
  positions[3 * v] = places[3 * position];
  positions[3 * v + 1] = places[3 * position + 1];
  positions[3 * v + 2] = places[3 * position + 2];
  normals[3 * v] = unsigned(x);
  normals[3 * v + 1] = unsigned(y);
  normals[3 * v + 2] = unsigned(z);
  keys[v] = key;
  materials[v] = u16(material);
  previous[v] = lastInCell[cell];
  lastInCell[cell] = v + 1;
  return v;
}

export function triangle(a: i32, b: i32, c: i32): void {
  indices[corners] = a;
  indices[corners + 1] = b;
  indices[corners + 2] = c;
  corners += 3;
}

export function endBrick(number: i32): void {
  brickEnds[number] = corners;
}

/** After an old chunk of this many vertices has been laid in memory. */
export function beginCopying(oldVertices: i32): void {
  memory.fill(layout.RENUMBERED, 0xff, 4 * oldVertices);
}

/** Adds a brick of the old chunk, by the range of its indices. */
export function copyBrick(number: i32, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    const v = oldIndices[i];
    if (renumbered[v] < 0)
      renumbered[v] = vertex(oldKeys[v], oldMaterials[v], oldPositions, v, oldNormals, v);
    indices[corners++] = renumbered[v];
  }
  endBrick(number);
}

/** Writes the chunk's bounds and the ends of its empty bricks, and gives the number of its vertices. */
export function endChunk(): i32 {
  for (let i = 1; i < layout.BRICKS_IN_CHUNK; i++)
    brickEnds[i] = max(brickEnds[i], brickEnds[i - 1]);
  let least = f32x4.splat(Infinity);
  let greatest = f32x4.splat(-Infinity);
  for (let v = 0; v < vertices; v++) {
    const position = v128.load(layout.BUILT_POSITIONS + 12 * v);
    least = f32x4.pmin(least, position);
    greatest = f32x4.pmax(greatest, position);
  }
  v128.store(layout.BOUNDS, least);
  v128.store(layout.BOUNDS, greatest, 16);
  return vertices;
}
