/** From triangles, sound or not, to the samples of a solid's signed distance. */
import { type Box, sizeOf } from '../../geometry/box';
import { squared } from '../../geometry/portable';
import { clamp, perAxis, type Vector } from '../../geometry/vector';
import { FILE_LIMITS } from '../../limits';
import { areaVector } from '../../mesh/separate';
import { Refusal } from '../../refusal';
import { rounded } from '../../wording';
import { type Brick, sharedCopy } from '../digests';
import { boxOf, type Triangles } from '../meshes/triangles';
import { BLOCK, Grid } from './layout';
import { inNearbyOrder } from './nearby-order';
import { orient, welded } from './orient';
import { LONGEST_SIDE } from './rays';
import { Sides } from './sides';
import { skinOf } from './skin';
import { blocksInBand } from './skin-distances';
import { BrickTable, rowsOf } from './table';

/** Along a mesh's longest side, however coarse the cell. */
const FEWEST_CELLS = 32;

/** About, for each square cell of surface. */
const ROWS_PER_AREA = 24;

/** Of the lattice's rows that triangles pass through: long slivers cost time with no area. */
const MOST_ROWS_CROSSED = 2e8;

/** In cells. Faces on round numbers then miss the samples. */
const OFFSET: Vector = [0.4137, 0.3259, 0.2683];

/** Shares of the lines through the mesh, above which the user is told. */
const [MANY_LEAKS, MANY_MISSED] = [0.1, 0.1];

const AS_IT_IS = 'To place its triangles as they are, give it "bake": false';

interface Lattice {
  readonly origin: Vector;
  readonly blocks: Grid;
}

/** With room around the mesh, since the field beyond the lattice is only a bound. */
function latticeAround(box: Box, spacing: number): Lattice {
  const cells = sizeOf(box).map((metres) => metres / spacing);
  const room = clamp(Math.max(...cells) / 8, 2 * BLOCK, 8 * BLOCK);
  return {
    origin: perAxis((i) => box.min[i] - (Math.floor(room) + OFFSET[i]) * spacing),
    blocks: new Grid(perAxis((i) => Math.ceil((cells[i] + 2 * room) / BLOCK))),
  };
}

function extentsOf({ positions, indices }: Triangles): { area: number; edges: number } {
  const doubled = new Float64Array(3);
  let [area, edges] = [0, 0];
  for (let i = 0; i < indices.length; i += 3) {
    areaVector(positions, indices[i], indices[i + 1], indices[i + 2], doubled);
    area += Math.sqrt(squared(doubled[0]) + squared(doubled[1]) + squared(doubled[2])) / 2;
    for (let k = 0; k < 6; k++) {
      const [from, to] = [3 * indices[i], 3 * indices[i + 1 + (k & 1)]];
      edges += Math.abs(positions[to + (k >> 1)] - positions[from + (k >> 1)]);
    }
  }
  return { area, edges };
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function notesOn({ leaks, missed }: Sides, spacing: number, wanted: number): string[] {
  const apart = `${rounded(spacing, 2)} m`;
  const notes = [
    leaks > MANY_LEAKS &&
      `it is far from closed: ${percent(leaks)} of the lines through it pass a hole. Kiln has spanned the holes. ${AS_IT_IS}`,
    missed > MANY_MISSED &&
      `parts of it are thinner than its samples, ${apart} apart, and are lost`,
    spacing > 4 * wanted &&
      `it is too large to sample as finely as the cell asks, so details under ${apart} are lost`,
  ];
  return notes.filter((note) => note !== false);
}

function enclosesNothing(): Refusal {
  return new Refusal(
    `it encloses nothing that its samples meet. It is a bare sheet, or its walls are too thin for the cell. ${AS_IT_IS}`,
  );
}

/** A mesh that is read in the wrong unit would take long to sample, and then be refused for its triangles. */
export function refuseVast({ positions }: Triangles, wanted: number): void {
  const longest = Math.max(...sizeOf(boxOf(positions)));
  if (longest / wanted <= FILE_LIMITS.samplesAcross) return;
  throw new Refusal(
    `it is ${rounded(longest)} m across, which is too large for the cell. If that is not its size, ` +
      'set "units" to the file\'s own; if it is, raise "cell"',
  );
}

/**
 * @param wanted The spacing, in metres. It grows until the samples fit.
 * @param mostRows Of the table.
 */
export function sampleMesh(
  read: Triangles,
  wanted: number,
  mostRows: number = FILE_LIMITS.samples,
): Brick {
  const whole = welded(read);
  const { area, edges } = extentsOf(whole);
  if (!(area > 0)) throw enclosesNothing();
  orient(whole);
  const { positions, indices } = inNearbyOrder(whole);
  const box = boxOf(positions);
  const longest = Math.max(...sizeOf(box));
  const finest = Math.max((2 * longest) / LONGEST_SIDE, edges / MOST_ROWS_CROSSED);

  for (let spacing = Math.max(Math.min(wanted, longest / FEWEST_CELLS), finest); ; spacing *= 1.1) {
    const { origin, blocks } = latticeAround(box, spacing);
    if (rowsOf(blocks, 0) + (ROWS_PER_AREA * area) / squared(spacing) > mostRows) {
      if (spacing > longest)
        throw new Refusal('too many of its triangles lie on top of one another');
      continue;
    }
    const mesh = { positions: positions.map((x, i) => (x - origin[i % 3]) / spacing), indices };
    const sides = new Sides(
      mesh,
      perAxis((i) => BLOCK * blocks.size[i] + 1),
    );
    const skin = skinOf(sides, blocks);
    if (skin.patches.size === 0) throw enclosesNothing();
    const fineBlocks = blocksInBand(skin, blocks);
    if (rowsOf(blocks, fineBlocks.length) > mostRows) continue;
    const { rows: table, lipschitz } = new BrickTable(mesh, skin, blocks, fineBlocks);
    const [points, notes] = [sharedCopy(positions), notesOn(sides, spacing, wanted)];
    return { table, origin, spacing, blocks: blocks.size, box, points, lipschitz, notes };
  }
}
