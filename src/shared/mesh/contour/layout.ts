/** What the contouring module and its caller both read, as addresses in the evaluator's memory. */
import { GUEST_START } from '../../field/simd-memory';
import { BRICKS_IN_CHUNK } from '../chunk';
import { CHUNK } from '../lattice';
import { SAMPLES } from './brick-samples';
import { FLAW_NUMBERS } from './flaws';

/** Every edge of the chunk crossed, each by a polygon of eight corners with normals of its own. */
const MOST_POLYGONS = 3 * CHUNK ** 3;
const MOST_VERTICES = 8 * MOST_POLYGONS;
const MOST_INDICES = 3 * 6 * MOST_POLYGONS;

/** In one brick: for each sample a passage, and the welds and curves of a cell with four sheets. */
export const MOST_FLAWS = 64 * SAMPLES;

/** Where the parts of a `CellTopology` lie in its record, in bytes. One that is unknown has no sheets. */
export const TOPOLOGY = {
  SHEET_COUNT: 0,
  DOUBLED_FACES: 1,
  /** Where each sheet starts among the edges, and where the last ends. */
  SHEET_STARTS: 2,
  SHEET_EDGES: 7,
  PARTNER: 19,
  CUT_CORNER: 91,
  TOPOLOGY_BYTES: 192,
};

let free = GUEST_START;

function take(bytes: number): number {
  return (free += 16 * Math.ceil(bytes / 16)) - 16 * Math.ceil(bytes / 16);
}

function takeMesh(): Record<'POSITIONS' | 'NORMALS' | 'MATERIALS' | 'KEYS' | 'INDICES', number> {
  return {
    POSITIONS: take(12 * MOST_VERTICES),
    NORMALS: take(12 * MOST_VERTICES),
    MATERIALS: take(2 * MOST_VERTICES),
    KEYS: take(4 * MOST_VERTICES),
    INDICES: take(4 * MOST_INDICES),
  };
}

/** The chunk that is being built, and an earlier one whose bricks are copied. */
export const BUILT = takeMesh();
export const OLD = takeMesh();

export const ADDRESSES = {
  /** The rows' last lanes reach a little past the samples. */
  DISTANCES: take(4 * (SAMPLES + 4)),
  BRICK_ENDS: take(4 * BRICKS_IN_CHUNK),
  BOUNDS: take(4 * 8),
  FLAWS: take(8 * FLAW_NUMBERS * MOST_FLAWS),
  /** By inside corners, and then by the ambiguous faces whose centres are inside. */
  TOPOLOGIES: take(256 * 64 * TOPOLOGY.TOPOLOGY_BYTES),
  PREVIOUS: take(4 * MOST_VERTICES),
  RENUMBERED: take(4 * MOST_VERTICES),
};

/** The module's own arrays follow. */
export const MODULE_START = free;
