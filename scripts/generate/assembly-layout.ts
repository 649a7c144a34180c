/** The numbers that `src/assembly` shares with the rest, which it cannot import. */
import { MODES } from '../../src/shared/field/kernels';
import { PLANE_BYTES, REGISTER_BYTES } from '../../src/shared/field/simd-memory';
import { RESULT_REGISTER } from '../../src/shared/field/tape';
import { BRICKS_IN_CHUNK, KEYED_SIDE, SLOTS } from '../../src/shared/mesh/chunk';
import {
  CRUMB_REACH,
  ESCAPE,
  LAYER,
  SAMPLES,
  SIDE,
} from '../../src/shared/mesh/contour/brick-samples';
import { AMBIGUOUS_FACES, EDGE_START } from '../../src/shared/mesh/contour/cell-topology';
import { FLAW_KINDS, FLAW_NUMBERS } from '../../src/shared/mesh/contour/flaws';
import { ADDRESSES, BUILT, OLD, TOPOLOGY } from '../../src/shared/mesh/contour/layout';
import { BAND, CHUNK, LATTICE_OFFSET } from '../../src/shared/mesh/lattice';

type Numbers = Record<string, number>;

function prefixed(prefix: string, numbers: Numbers): Numbers {
  return Object.fromEntries(Object.entries(numbers).map(([name, n]) => [`${prefix}_${name}`, n]));
}

function planes(first: number): Numbers {
  return { X: first, Y: first + PLANE_BYTES, Z: first + 2 * PLANE_BYTES };
}

export function assemblyLayout(): string {
  const result = RESULT_REGISTER * REGISTER_BYTES;
  const [X, Y, Z] = LATTICE_OFFSET;
  const wholes = {
    ...{ SIDE, LAYER, SAMPLES, CHUNK, BRICKS_IN_CHUNK, KEYED_SIDE, SLOTS, FLAW_NUMBERS },
    ...FLAW_KINDS,
    ...TOPOLOGY,
    ...prefixed('MODE', Object.fromEntries(MODES.map((mode, i) => [mode.toUpperCase(), i]))),
    ...prefixed('POINT', planes(0)),
    DISTANCE: result,
    ...prefixed('GRADIENT', planes(result + PLANE_BYTES)),
    ...ADDRESSES,
    ...prefixed('BUILT', BUILT),
    ...prefixed('OLD', OLD),
  };
  const lengths = { BAND, CRUMB_REACH, ESCAPE, ...prefixed('OFFSET', { X, Y, Z }) };
  const tables = { EDGE_START, AMBIGUOUS_FACES };
  return [
    '// Written by `npm run generate` from `src/shared`. Do not edit.\n',
    ...Object.entries(wholes).map(([name, value]) => `export const ${name}: i32 = ${value};`),
    ...Object.entries(lengths).map(([name, value]) => `export const ${name}: f64 = ${value};`),
    ...Object.entries(tables).map(
      ([name, bytes]) =>
        `export const ${name} = changetype<StaticArray<u8>>(memory.data<u8>([${bytes.join(', ')}]));`,
    ),
    '',
  ].join('\n');
}
