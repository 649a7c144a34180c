/** Drives `src/assembly/contour`, which contours bricks and gathers their triangles into a chunk. */
import type { SimdEvaluator } from '../../field/simd-evaluator';
import type { Tape } from '../../field/tape';
import type { Vector } from '../../geometry/vector';
import { moduleOf } from '../../wasm';
import { BRICKS_IN_CHUNK, type Chunk } from '../chunk';
import { CONTOUR } from '../generated/contour';
import { brickNumber } from '../lattice';
import { SAMPLES } from './brick-samples';
import { topologyOf } from './cell-topology';
import { FLAW_NUMBERS, type Flaws, readFlaws } from './flaws';
import { ADDRESSES, BUILT, MOST_FLAWS, OLD, TOPOLOGY } from './layout';

/** As `src/assembly/contour/index.ts` describes them. */
interface Exports {
  beginChunk(cell: number, seeksFlaws: boolean, noise: number): void;
  sampleBrick(x: number, y: number, z: number, tapeWords: number, isGiven: boolean): void;
  contourBrick(number: number, onlyMaterial: number): number;
  copyBrick(number: number, start: number, end: number): void;
  beginCopying(vertices: number): void;
  endChunk(): number;
}

const MIXED = -1;

function onlyMaterialOf(tape: Tape): number {
  let only: number | undefined;
  for (const step of tape) {
    if (step.kind !== 'shape' && step.kind !== 'constant') continue;
    if ((only ??= step.detail.material) !== step.detail.material) return MIXED;
  }
  return only ?? MIXED;
}

/** Builds one chunk at a time. Its bricks come in the order of their numbers, and empty ones need not. */
export class BrickContour {
  private readonly module: Exports;
  private readonly buffer: ArrayBuffer;
  private readonly flawRecords: Float64Array;
  private flaws: Flaws | undefined;
  private old: Chunk | undefined;

  /** There can be only one for each evaluator, in whose memory it works. */
  constructor(private readonly evaluator: SimdEvaluator) {
    const { memory, run } = evaluator.interpreter;
    const imports = {
      env: { memory },
      field: { run },
      topology: { describe: this.describe.bind(this) },
    };
    this.module = new WebAssembly.Instance(moduleOf(CONTOUR), imports)
      .exports as unknown as Exports;
    this.buffer = memory.buffer;
    this.flawRecords = new Float64Array(this.buffer, ADDRESSES.FLAWS, FLAW_NUMBERS * MOST_FLAWS);
  }

  /** @param flaws Gathers them from the bricks that are contoured. Without it, none are sought. */
  begin(cell: number, flaws?: Flaws): void {
    this.module.beginChunk(cell, flaws !== undefined, flaws?.noise ?? 0);
    this.flaws = flaws;
    this.old = undefined;
  }

  /** Adds the brick's triangles to the chunk. Its `SAMPLES` distances may be given. */
  contour(origin: Vector, tape: Tape, distances?: Float32Array): void {
    const words = this.evaluator.load(tape);
    if (distances) new Float32Array(this.buffer, ADDRESSES.DISTANCES, SAMPLES).set(distances);
    this.module.sampleBrick(origin[0], origin[1], origin[2], words, distances !== undefined);
    const found = this.module.contourBrick(brickNumber(origin), onlyMaterialOf(tape));
    if (found > 0) readFlaws(this.flawRecords, found, this.flaws!);
  }

  /** Adds the bricks from `first` up to `end`, as another chunk at this place has them. */
  copyBricks(chunk: Chunk, first: number, end: number): void {
    if (this.old !== chunk) {
      new Float32Array(this.buffer, OLD.POSITIONS).set(chunk.positions);
      new Float32Array(this.buffer, OLD.NORMALS).set(chunk.normals);
      new Uint16Array(this.buffer, OLD.MATERIALS).set(chunk.materials);
      new Uint32Array(this.buffer, OLD.KEYS).set(chunk.keys);
      new Uint32Array(this.buffer, OLD.INDICES).set(chunk.indices);
      this.module.beginCopying(chunk.keys.length);
      this.old = chunk;
    }
    for (let brick = first; brick < end; brick++)
      this.module.copyBrick(brick, chunk.brickEnds[brick - 1] ?? 0, chunk.brickEnds[brick]);
  }

  /**
   * What was gathered, if anything was. Vertices are in the order of their first use, so the bytes
   * are the same whether a brick was contoured or copied.
   */
  end(origin: Vector): Chunk | undefined {
    const { buffer } = this;
    const vertices = this.module.endChunk();
    this.flaws = this.old = undefined;
    if (vertices === 0) return undefined;
    const brickEnds = new Uint32Array(buffer, ADDRESSES.BRICK_ENDS, BRICKS_IN_CHUNK).slice();
    const box = new Float32Array(buffer, ADDRESSES.BOUNDS, 8);
    return {
      origin,
      bounds: { min: [box[0], box[1], box[2]], max: [box[4], box[5], box[6]] },
      positions: new Float32Array(buffer, BUILT.POSITIONS, 3 * vertices).slice(),
      normals: new Float32Array(buffer, BUILT.NORMALS, 3 * vertices).slice(),
      materials: new Uint16Array(buffer, BUILT.MATERIALS, vertices).slice(),
      indices: new Uint32Array(buffer, BUILT.INDICES, brickEnds.at(-1)).slice(),
      keys: new Uint32Array(buffer, BUILT.KEYS, vertices).slice(),
      brickEnds,
    };
  }

  /** Writes a topology's record, when the module first meets it. */
  private describe(inside: number, solidCentres: number, address: number): void {
    const { sheets, doubledFaces, partner, cutCorner } = topologyOf(inside, solidCentres);
    const record = new Int8Array(this.buffer, address, TOPOLOGY.TOPOLOGY_BYTES);
    record[TOPOLOGY.SHEET_COUNT] = sheets.length;
    record[TOPOLOGY.DOUBLED_FACES] = doubledFaces;
    sheets.reduce((start, edges, i) => {
      record.set(edges, TOPOLOGY.SHEET_EDGES + start);
      return (record[TOPOLOGY.SHEET_STARTS + i + 1] = start + edges.length);
    }, 0);
    record.set(partner, TOPOLOGY.PARTNER);
    record.set(cutCorner, TOPOLOGY.CUT_CORNER);
  }
}
