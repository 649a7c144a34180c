/**
 * Manifold dual contouring of one brick: a polygon around each crossed edge, through one vertex for
 * each sheet of surface in the cells around it.
 *
 * That alone is not manifold. Where both cells of an ambiguous face pass one sheet through it
 * twice, their two vertices would be joined by two edges at once. Each of those gets a vertex of
 * its own in the middle.
 */
import type { SimdEvaluator } from '../../field/simd-evaluator';
import type { Tape } from '../../field/tape';
import type { Vector } from '../../geometry/vector';
import { cellNumber, SLOTS } from '../chunk';
import type { ChunkBuilder } from '../chunk-builder';
import { CHUNK } from '../lattice';
import { AROUND_EDGE, AROUND_FACE, AROUND_OFFSET, BrickCells } from './brick-cells';
import { BrickSamples, LAYER, SAMPLES, SIDE, STRIDE } from './brick-samples';
import { Crossings } from './crossings';
import { type Flaws, SheetVertices } from './sheet-vertices';
import { MOST_SIDES, VertexSides } from './vertex-sides';

/** A cell's first slots are its sheets'. The rest are for the middles on its three far faces. */
const SHEET_SLOTS = 4;

function onlyMaterialOf(tape: Tape): number | undefined {
  let only: number | undefined;
  for (const step of tape) {
    if (step.kind !== 'shape' && step.kind !== 'constant') continue;
    if ((only ??= step.detail.material) !== step.detail.material) return undefined;
  }
  return only;
}

export class BrickContour {
  readonly samples: BrickSamples;
  /** They gather from brick to brick, until their reader empties them. */
  readonly flaws: Flaws = { welds: [], tightCurves: [] };

  private readonly crossings: Crossings;
  private readonly cells: BrickCells;
  private readonly sides: VertexSides;
  private readonly vertices: SheetVertices;

  /** Of each polygon. */
  private readonly materials = new Uint16Array(3 * SAMPLES);
  /** For each side of a vertex: the chunk's vertex that it last became, and with which material. */
  private readonly emitted = new Int32Array(MOST_SIDES);
  private readonly emittedMaterial = new Int32Array(MOST_SIDES);
  /** The polygon in hand: the chunk's vertices, and the sheet vertices of its four cells. */
  private readonly polygon = new Int32Array(8);
  private readonly quad = new Int32Array(4);
  private readonly middle = { position: new Float32Array(3), normal: new Float32Array(3) };

  constructor(
    evaluator: SimdEvaluator,
    cell: number,
    private readonly chunk: ChunkBuilder,
  ) {
    this.samples = new BrickSamples(evaluator, cell);
    this.crossings = new Crossings(this.samples);
    this.cells = new BrickCells(this.samples, this.crossings);
    this.sides = new VertexSides(this.samples, this.cells);
    this.vertices = new SheetVertices(
      this.samples,
      this.crossings,
      this.cells,
      this.sides,
      this.flaws,
    );
  }

  /** Adds the brick's triangles to the chunk. Its `SAMPLES` distances may be given. */
  contour(origin: Vector, tape: Tape, distances?: Float32Array): void {
    this.samples.evaluator.load(tape);
    this.samples.sample(origin, distances);
    this.cells.find();
    if (this.cells.owned === 0) return;
    this.cells.findDiagonalWelds(this.flaws.welds);
    this.crossings.solve();
    this.vertices.solve();
    this.findMaterials(tape);
    this.emittedMaterial.fill(-1, 0, this.sides.count);
    for (let crossing = 0; crossing < this.cells.owned; crossing++) this.addPolygon(crossing);
  }

  private findMaterials(tape: Tape): void {
    const { crossings, materials } = this;
    const { evaluator } = this.samples;
    const { owned } = this.cells;
    const only = onlyMaterialOf(tape);
    if (only !== undefined) {
      materials.fill(only, 0, owned);
      return;
    }
    for (let i = 0; i < owned; i++) crossings.place(i, i, crossings.along[i]);
    evaluator.run('tags', owned);
    materials.set(evaluator.tag.subarray(0, owned));
  }

  private addPolygon(crossing: number): void {
    const { cells, sides, polygon, quad } = this;
    const sample = this.crossings.sample[crossing];
    const around = 4 * this.crossings.axis[crossing];
    const material = this.materials[crossing];
    let corners = 0;
    let firstMiddle = -1;
    for (let i = 0; i < 4; i++) {
      const cell = cells.ofSample[sample - AROUND_OFFSET[around + i]];
      const side = sides.ofEdge[12 * cell + AROUND_EDGE[around + i]];
      quad[i] = sides.vertex[side];
      polygon[corners++] = this.emit(side, material);

      const face = AROUND_FACE[around + i];
      if ((cells.topology[cell].doubledFaces & (1 << face)) === 0) continue;
      const next = cells.ofSample[sample - AROUND_OFFSET[around + ((i + 1) & 3)]];
      if ((cells.topology[next].doubledFaces & (1 << (face ^ 1))) === 0) continue;
      if (firstMiddle < 0) firstMiddle = corners;
      polygon[corners++] = this.emitMiddle(cell, face, AROUND_EDGE[around + i], crossing);
    }

    // A fan from a middle adds only edges that no other polygon can have.
    const outward = this.samples.value(sample) < 0;
    const hub = firstMiddle >= 0 ? firstMiddle : this.betterDiagonal(crossing, outward);
    for (let i = 1; i < corners - 1; i++) {
      const b = polygon[hub + i < corners ? hub + i : hub + i - corners];
      const c = polygon[hub + i + 1 < corners ? hub + i + 1 : hub + i + 1 - corners];
      this.chunk.triangle(polygon[hub], outward ? b : c, outward ? c : b);
    }
  }

  /** 0 or 1: the corner whose diagonal leaves the smaller triangle larger, as the normal sees it. */
  private betterDiagonal(crossing: number, outward: boolean): number {
    const p = this.vertices.positions;
    const { normals } = this.crossings;
    const { quad } = this;
    const a = 3 * quad[0],
      b = 3 * quad[1],
      c = 3 * quad[2],
      d = 3 * quad[3];
    const ax = p[a],
      ay = p[a + 1],
      az = p[a + 2];
    const bx = p[b] - ax,
      by = p[b + 1] - ay,
      bz = p[b + 2] - az;
    const cx = p[c] - ax,
      cy = p[c + 1] - ay,
      cz = p[c + 2] - az;
    const dx = p[d] - ax,
      dy = p[d + 1] - ay,
      dz = p[d + 2] - az;
    const sign = outward ? 1 : -1;
    const x = sign * normals[3 * crossing],
      y = sign * normals[3 * crossing + 1],
      z = sign * normals[3 * crossing + 2];
    // Twice each triangle's signed area.
    const abc = x * (by * cz - bz * cy) + y * (bz * cx - bx * cz) + z * (bx * cy - by * cx);
    const acd = x * (cy * dz - cz * dy) + y * (cz * dx - cx * dz) + z * (cx * dy - cy * dx);
    const abd = x * (by * dz - bz * dy) + y * (bz * dx - bx * dz) + z * (bx * dy - by * dx);
    return Math.min(abc, acd) >= Math.min(abd, abc + acd - abd) ? 0 : 1;
  }

  private emit(side: number, material: number): number {
    if (this.emittedMaterial[side] === material) return this.emitted[side];
    const { vertices, sides } = this;
    const vertex = sides.vertex[side];
    const key = this.keyOf(this.cells.sample[vertices.cell[vertex]], vertices.sheet[vertex]);
    this.emittedMaterial[side] = material;
    return (this.emitted[side] = this.chunk.vertex(
      key,
      material,
      vertices.positions,
      vertex,
      sides.normals,
      side,
    ));
  }

  /** The vertex halfway between a crossing and its partner on a doubled face of a cell. */
  private emitMiddle(cell: number, face: number, edge: number, crossing: number): number {
    const { cells, crossings, samples } = this;
    const { position, normal } = this.middle;
    const { partner, cutCorner } = cells.topology[cell];
    const ends = [crossing, cells.crossing[12 * cell + partner[12 * face + edge]]];
    (['x', 'y', 'z'] as const).forEach((coordinate, axis) => {
      const [a, b] = ends.map((end) =>
        samples[coordinate](
          crossings.sample[end],
          crossings.axis[end] === axis ? crossings.along[end] : 0,
        ),
      );
      position[axis] = (a + b) / 2;
      normal[axis] = crossings.normals[3 * crossing + axis];
    });
    const lowerCell = cells.sample[cell] - (face & 1 ? 0 : STRIDE[face >> 1]);
    const key = this.keyOf(lowerCell, SHEET_SLOTS + 4 * (face >> 1) + cutCorner[12 * face + edge]);
    return this.chunk.vertex(key, this.materials[crossing], position, 0, normal, 0);
  }

  private keyOf(sample: number, slot: number): number {
    const { originX, originY, originZ } = this.samples;
    const x = ((originX + 1) & (CHUNK - 1)) + (sample % SIDE) - 1;
    const y = ((originY + 1) & (CHUNK - 1)) + (((sample / SIDE) | 0) % SIDE) - 1;
    const z = ((originZ + 1) & (CHUNK - 1)) + ((sample / LAYER) | 0) - 1;
    return SLOTS * cellNumber(x, y, z) + slot;
  }
}
