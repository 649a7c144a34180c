/**
 * Short tapes for one solid, which give the bits of its whole tape wherever the field is within a
 * band of zero. Space is tiled with octrees, each rooted in the nodes that can reach it, so no
 * query's cost grows with the shapes that lie elsewhere.
 *
 * Cubes are made when a query first comes by. But which cube answers for a point, and with what
 * tape, follows from the solid alone, and never from what was asked or edited before.
 */
import { align } from '../document/align';
import { tieOf } from '../document/compile';
import type { Outline } from '../document/outline';
import { ReachIndex } from '../document/reach-index';
import type { Bounds } from '../field/bounds';
import { type Instruction, sameTape, type Tape } from '../field/tape';
import { grown, pointBox } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import { Refusal } from '../refusal';
import { METRE } from './answers';
import { listOf, machine } from './machine';

/** In instructions and rows. A shorter tape is quicker to run than to look for. */
export const SHORT_TAPE = 24;
/** One that is longer is worth smaller cubes than the usual. */
const LONG_TAPE = 96;

/** Half of a cube's side, in bands: of a root, of the usual leaf, and of the smallest. */
const [ROOT, USUAL, SMALLEST] = [4, 1 / 4, 1 / 32];
/** The same of the largest root, in raw units. All that reaches it can then be measured from its centre. */
const LARGEST = 2048 * METRE;

/** Room for rounding: around a cube as a share and in raw units, and beyond the band as a share. */
const [SLACK_SHARE, SLACK, BAND_SLACK] = [1.01, 32, 1 + 1 / 16];

export function costOf(tape: Tape): number {
  let cost = 0;
  for (const step of tape) {
    if (step.kind === 'pending') return Infinity;
    cost += step.piece?.stored ? 1 : 1 + step.rows;
  }
  return cost;
}

/** A sculpture's blends are mostly alike. Pruning waits for memory at each one that is an object of its own. */
function withBlendsShared(tape: Tape): Tape {
  const byOpcode: Instruction[] = [];
  return tape.map((step) => {
    if (step.kind !== 'blend') return step;
    const known = byOpcode[step.opcode];
    return known && sameTape([known], [step]) ? known : (byOpcode[step.opcode] = step);
  });
}

/** In raw units. */
class Cube {
  /** Missing in a leaf. */
  readonly children: (Cube | undefined)[] | undefined;

  /**
   * @param tape Empty if too many copies reach the cube.
   * @param earlier This cube before an edit, whose children serve again where their tapes are the same.
   */
  constructor(
    readonly tape: Tape,
    readonly x: number,
    readonly y: number,
    readonly z: number,
    readonly half: number,
    band: number,
    public earlier: Cube | undefined,
  ) {
    const most = half > USUAL * band ? SHORT_TAPE : half > SMALLEST * band ? LONG_TAPE : Infinity;
    this.children = costOf(tape) > most ? new Array<Cube | undefined>(8) : undefined;
    if (earlier) earlier.earlier = undefined;
  }
}

/** The usual leaves along a root's side. */
const ACROSS = ROOT / USUAL;

/** With more, all are forgotten. */
const MOST_ROOTS = 8192;

interface Root {
  readonly cube: Cube;
  readonly edition: number;
  /** For each place of a usual leaf, its tape's list once that is known. A descent would wait for memory at every level. */
  readonly lists: Int32Array | undefined;
}

/** Where each node of one version of the solid can matter. */
interface Indexed {
  readonly outline: Outline;
  readonly index: ReachIndex;
  readonly edition: number;
}

export class Cubes {
  private readonly roots = new Map<number, Root>();
  private readonly half: number;
  private indexed: Indexed | undefined;
  private generation = 0;
  /** Most queries come in runs at one place. */
  private last: Root | undefined;

  /** @param band In raw units of the solid when it is `zoom` times as large. */
  constructor(
    readonly band: number,
    private readonly zoom: number,
  ) {
    this.half = Math.min(ROOT * band, LARGEST);
  }

  /** Where the evaluator has the tape for a point, or 0 if too many copies reach that. */
  listAt(outline: Outline, x: number, y: number, z: number): number {
    const root = this.isInLast(outline, x, y, z) ? this.last! : this.rootAt(outline, x, y, z);
    this.last = root;
    const { lists } = root;
    const perUnit = ACROSS / (2 * this.half);
    const place =
      (Math.floor(x * perUnit) & (ACROSS - 1)) +
      ACROSS *
        ((Math.floor(z * perUnit) & (ACROSS - 1)) +
          ACROSS * (Math.floor(y * perUnit) & (ACROSS - 1)));
    if (lists?.[place]) return lists[place];

    let { cube } = root;
    while (cube.children) {
      const octant = (x < cube.x ? 0 : 1) | (y < cube.y ? 0 : 2) | (z < cube.z ? 0 : 4);
      cube = cube.children[octant] ??= this.childOf(outline, cube, octant);
    }
    const list = cube.tape.length > 0 ? listOf(cube.tape, this.zoom) : 0;
    if (lists && ACROSS * cube.half >= this.half) lists[place] = list;
    return list;
  }

  private isInLast(outline: Outline, x: number, y: number, z: number): boolean {
    const { last, half } = this;
    return (
      last !== undefined &&
      Math.abs(x - last.cube.x) < half &&
      Math.abs(y - last.cube.y) < half &&
      Math.abs(z - last.cube.z) < half &&
      this.indexed!.outline === outline &&
      last.edition === this.indexed!.edition &&
      this.generation === machine().evaluator.generation
    );
  }

  private rootAt(outline: Outline, x: number, y: number, z: number): Root {
    const { roots, half } = this;
    const { generation } = machine().evaluator;
    // The evaluator's memory fills as fast as the cubes do, and so sets the budget for both.
    if (this.generation !== generation || roots.size > MOST_ROOTS) roots.clear();
    this.generation = generation;
    const { index, edition } =
      this.indexed?.outline === outline ? this.indexed : this.reindexed(outline);

    const side = 2 * half;
    const i = Math.floor(x / side);
    const j = Math.floor(y / side);
    const k = Math.floor(z / side);
    const key = (i & 1023) | ((j & 1023) << 10) | ((k & 1023) << 20);
    const cx = i * side + half;
    const cy = j * side + half;
    const cz = k * side + half;
    const known = roots.get(key);
    const isHere = known?.cube.x === cx && known.cube.y === cy && known.cube.z === cz;
    if (isHere && known.edition === edition) return known;

    const box = grown(pointBox(this.inMetres(cx, cy, cz)), this.metres(half + SLACK));
    const tape = withBlendsShared(outline.tapeOf(index.overlapping(box)));
    const cube = this.cubeOf(tape, [cx, cy, cz], half, isHere ? known.cube : undefined);
    const lists =
      cube === known?.cube
        ? known.lists
        : cube.children && new Int32Array(ACROSS * ACROSS * ACROSS);
    const root = { cube, edition, lists };
    roots.set(key, root);
    return root;
  }

  private reindexed(outline: Outline): Indexed {
    const horizon = outline.horizonFor(this.metres(BAND_SLACK * this.band));
    const reachOf = (i: number, level: number): Bounds => outline.reachOf(i, level);
    const { indexed } = this;
    const index =
      indexed?.index.level === horizon
        ? indexed.index.carried(align(indexed.outline.list, outline.list), reachOf)
        : ReachIndex.of(outline.list.length, horizon, reachOf);
    return (this.indexed = { outline, index, edition: (indexed?.edition ?? 0) + 1 });
  }

  private childOf(outline: Outline, parent: Cube, octant: number): Cube {
    const half = parent.half / 2;
    const x = parent.x + (octant & 1 ? half : -half);
    const y = parent.y + (octant & 2 ? half : -half);
    const z = parent.z + (octant & 4 ? half : -half);
    const { evaluator, pruner } = machine();
    evaluator.zoom = this.zoom;
    pruner.band = this.metres(BAND_SLACK * this.band);
    pruner.tie = tieOf(outline.creation.cell);
    let tape: Tape = [];
    try {
      tape = pruner.prune(parent.tape, {
        centres: [this.inMetres(x, y, z)],
        radius: this.metres(SLACK_SHARE * Math.sqrt(3) * half + SLACK),
        complete: half <= USUAL * this.band,
      })[0]!;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    return this.cubeOf(tape, [x, y, z], half, parent.earlier?.children?.[octant]);
  }

  private cubeOf(tape: Tape, [x, y, z]: Vector, half: number, earlier: Cube | undefined): Cube {
    if (earlier && sameTape(earlier.tape, tape)) return earlier;
    return new Cube(tape, x, y, z, half, this.band, earlier);
  }

  /** Of the creation as it is written. */
  private metres(raw: number): number {
    return raw / (METRE * this.zoom);
  }

  private inMetres(x: number, y: number, z: number): Vector {
    return [this.metres(x), this.metres(y), this.metres(z)];
  }
}
