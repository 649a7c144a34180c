import { Refusal } from '../../refusal';
import { counted, quoted } from '../../wording';
import { addPoint, readLines, refuseManyTriangles, soupOf, type Triangles } from './triangles';

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

/** Many binary files begin with "solid" too. Their count has a zero byte, which no text has. */
function isText(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, 2 * HEADER_BYTES);
  return !start.includes(0) && /^\s*solid/i.test(new TextDecoder().decode(start));
}

function readBinary(bytes: Uint8Array): Triangles {
  if (bytes.length < HEADER_BYTES) throw new Refusal('it is cut short within its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = view.getUint32(HEADER_BYTES - 4, true);
  const present = Math.floor((bytes.length - HEADER_BYTES) / TRIANGLE_BYTES);
  if (present < count) {
    throw new Refusal(
      `it is cut short, or is no STL: its header counts ${counted(count, 'triangle')}, ` +
        `and there is room for ${present.toLocaleString('en-US')}`,
    );
  }
  refuseManyTriangles(count);
  const positions = new Float32Array(9 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    const corners = HEADER_BYTES + TRIANGLE_BYTES * triangle + 12;
    for (let i = 0; i < 9; i++)
      positions[9 * triangle + i] = view.getFloat32(corners + 4 * i, true);
  }
  return soupOf(positions);
}

const PASSED_OVER = new Set(['solid', 'facet', 'outer', 'endfacet', 'endsolid', 'color']);

function readAscii(text: string): Triangles {
  const coordinates: number[] = [];
  let [loopStart, hasEnded] = [0, false];
  readLines(text, (words) => {
    const keyword = words[0].toLowerCase();
    hasEnded = keyword === 'endsolid';
    if (keyword === 'vertex') return addPoint(words, coordinates);
    if (keyword === 'endloop') {
      if (coordinates.length - loopStart !== 9) throw new Refusal('a facet needs three vertices');
      loopStart = coordinates.length;
    } else if (!PASSED_OVER.has(keyword)) {
      throw new Refusal(`${quoted(words[0])} is no word of an STL`);
    }
  });
  if (!hasEnded || loopStart < coordinates.length)
    throw new Refusal('it is cut short: it does not end with a whole facet and "endsolid"');
  return soupOf(Float32Array.from(coordinates));
}

/** The stored normals are left unread: the order of the corners tells the same, and is right more often. */
export function readStl(bytes: Uint8Array): Triangles {
  return isText(bytes) ? readAscii(new TextDecoder().decode(bytes)) : readBinary(bytes);
}
