/** Makes the triangles of each connected surface face one way: the way that most of its area does. */
import { log2, pow, squared } from '../../geometry/portable';
import { areaVector } from '../../mesh/separate';
import type { Triangles } from '../meshes/triangles';

const NONE = -1;

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** For each item, the first that is the same. */
function firstsOf(
  count: number,
  hashOf: (item: number) => number,
  areSame: (a: number, b: number) => boolean,
): Int32Array {
  const slots = new Int32Array(pow(2, Math.ceil(log2(2 * count)))).fill(NONE);
  const mask = slots.length - 1;
  return new Int32Array(count).map((_, item) => {
    let slot = hashOf(item) & mask;
    while (slots[slot] !== NONE && !areSame(slots[slot], item)) slot = (slot + 1) & mask;
    return slots[slot] === NONE ? (slots[slot] = item) : slots[slot];
  });
}

/** With one vertex for each place, and no triangle that has a vertex twice. */
export function welded({ positions, indices }: Triangles): Triangles {
  // Adding zero makes -0 the same bits as 0.
  const bits = new Int32Array(positions.map((value) => value + 0).buffer);
  const firsts = firstsOf(
    positions.length / 3,
    (i) => mixed(mixed(mixed(0, bits[3 * i]), bits[3 * i + 1]), bits[3 * i + 2]),
    (a, b) =>
      bits[3 * a] === bits[3 * b] &&
      bits[3 * a + 1] === bits[3 * b + 1] &&
      bits[3 * a + 2] === bits[3 * b + 2],
  );
  let [points, corners] = [0, 0];
  const numbers = firsts.map((first, i) => (first === i ? points++ : NONE));
  const kept = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i += 3) {
    for (let k = 0; k < 3; k++) kept[corners + k] = numbers[firsts[indices[i + k]]];
    const [a, b, c] = [kept[corners], kept[corners + 1], kept[corners + 2]];
    if (a !== b && b !== c && c !== a) corners += 3;
  }
  return {
    positions: positions.filter((_, i) => numbers[Math.floor(i / 3)] !== NONE),
    indices: kept.subarray(0, corners),
  };
}

/** An edge has the number of the corner at which it starts. Gives its twin, if it has exactly one. */
function twinsOf(indices: Uint32Array): Int32Array {
  const end = (edge: number): number => indices[edge % 3 === 2 ? edge - 2 : edge + 1];
  const low = (edge: number): number => Math.min(indices[edge], end(edge));
  const high = (edge: number): number => Math.max(indices[edge], end(edge));
  const firsts = firstsOf(
    indices.length,
    (edge) => mixed(mixed(0, low(edge)), high(edge)),
    (a, b) => low(a) === low(b) && high(a) === high(b),
  );
  const uses = new Uint32Array(indices.length);
  for (const first of firsts) uses[first]++;
  const twins = new Int32Array(indices.length).fill(NONE);
  firsts.forEach((first, edge) => {
    if (first !== edge && uses[first] === 2) [twins[first], twins[edge]] = [edge, first];
  });
  return twins;
}

/** Changes the indices of a welded mesh. */
export function orient({ positions, indices }: Triangles): void {
  const twins = twinsOf(indices);
  // 1 if it faces as its surface's first triangle does, -1 if not, and 0 until it is met.
  const facings = new Int8Array(indices.length / 3);
  const area = new Float64Array(3);
  for (let seed = 0; seed < facings.length; seed++) {
    if (facings[seed] !== 0) continue;
    facings[seed] = 1;
    const surface = [seed];
    let vote = 0;
    for (const triangle of surface) {
      const at = 3 * triangle;
      areaVector(positions, indices[at], indices[at + 1], indices[at + 2], area);
      vote += facings[triangle] * Math.sqrt(squared(area[0]) + squared(area[1]) + squared(area[2]));
      for (let edge = at; edge < at + 3; edge++) {
        const other = Math.floor(twins[edge] / 3);
        if (twins[edge] === NONE || facings[other] !== 0) continue;
        facings[other] = facings[triangle] * (indices[edge] === indices[twins[edge]] ? -1 : 1);
        surface.push(other);
      }
    }
    for (const triangle of surface)
      if (facings[triangle] * vote < 0) indices.subarray(3 * triangle, 3 * triangle + 3).reverse();
  }
}
