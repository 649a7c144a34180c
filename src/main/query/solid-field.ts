/**
 * Finds where a ray enters one creation's field.
 *
 * Sphere tracing would run the whole tape at every step, and would crawl along a cut, where the field
 * is only a bound. So the ray is split as the bake splits space: the pruner drops the parts with no
 * surface and shortens the tape for the rest, and short parts are sampled for a change of sign.
 * A long tape is first shortened for cubes of an octree, which later rays find ready.
 */
import { programOf } from '../../shared/document/compile';
import type { KeyPath } from '../../shared/document/fault';
import { isGroup, type NodeEntry } from '../../shared/document/node-schema';
import type { Creation } from '../../shared/document/schema';
import { boundsOf } from '../../shared/field/analysis';
import { flatten } from '../../shared/field/flatten';
import type { Program } from '../../shared/field/program';
import { Pruner } from '../../shared/field/pruner';
import { SimdEvaluator } from '../../shared/field/simd-evaluator';
import { TRACED_POINTS } from '../../shared/field/simd-memory';
import { supportUnder } from '../../shared/field/support';
import type { Tape } from '../../shared/field/tape';
import type { Affine } from '../../shared/geometry/affine';
import { type Box, centreOf, cornersOf, grown, pointBox, sizeOf } from '../../shared/geometry/box';
import { pointAlong, type Ray, type Span, spanWithin } from '../../shared/geometry/ray';
import { magnitude, type Vector } from '../../shared/geometry/vector';

/** In cells: the longest part that is sampled, at four samples or more to a cell. */
const SAMPLED_LENGTH = 16;
const SAMPLES = 64;
/** Each round narrows a crossing by `SAMPLES`. */
const ROUNDS = 3;
/** In cells: the distances that a short tape keeps exact. */
const BAND = 2;
/** In cells. A longer span is one that no bake could cover. */
const LONGEST_SPAN = 2 ** 20;

/** In cells: how far samples reach past a part's ends, so that no crossing falls between two parts. */
const OVERLAP = 0.05;
/** In instructions. A shorter tape is quicker to prune for each ray than to keep for cubes. */
const SHORT_TAPE = 128;

interface Cube {
  readonly centre: Vector;
  readonly half: number;
  readonly tape: Tape;
  /** Those that may hold surface, once a ray has come by. */
  children?: readonly Cube[];
}

export interface Crossing {
  readonly t: number;
  readonly gradient: Vector;
  readonly node: KeyPath | null;
  readonly material: string | null;
}

let sharedEvaluator: SimdEvaluator | undefined;

/** A pruner is large and its band is fixed, so creations with nearly the same cell share one. */
const pruners = new Map<number, Pruner>();

function prunerFor(evaluator: SimdEvaluator, { cell, program }: SolidField): Pruner {
  const scale = 4 ** Math.ceil(Math.log2(cell) / 2);
  if (!pruners.has(scale))
    pruners.set(scale, new Pruner(evaluator, BAND * scale, (program.tie * scale) / cell));
  return pruners.get(scale)!;
}

/** In the order of a program's `sources`, which leaves out what is hidden. */
export function sourcePaths(nodes: readonly NodeEntry[], owner: KeyPath): KeyPath[] {
  return nodes.flatMap((node, i) => {
    if (node.hidden) return [];
    const path = [...owner, 'shapes', i];
    return isGroup(node) ? sourcePaths(node.shapes, path) : [path];
  });
}

export class SolidField {
  readonly program: Program;
  readonly cell: number;
  /** Missing if the solid is empty or has no end. No ray meets it then. */
  readonly bounds: Box | undefined;

  private readonly evaluator = (sharedEvaluator ??= new SimdEvaluator());
  private readonly paths: readonly (KeyPath | null)[];
  private wholeTape: Tape | undefined;
  private root: Cube | undefined;

  constructor(creation: Creation) {
    this.program = programOf(creation);
    this.cell = creation.cell;
    this.paths = [null, ...sourcePaths(creation.shapes, [])];
    const bounds = boundsOf(this.program.root);
    this.bounds = bounds.state === 'bounded' ? bounds.box : undefined;
  }

  /** The first step from air into solid. The ray is in the creation's frame. */
  enter(ray: Ray, limits: Span): Crossing | undefined {
    const box = this.bounds && grown(this.bounds, this.cell);
    const span = box && spanWithin(ray, box, limits);
    if (!span || this.cellsAlong(ray, span) > LONGEST_SPAN) return undefined;
    this.root ??= { centre: centreOf(box), half: Math.max(...sizeOf(box)) / 2, tape: this.tape };
    return this.descend(this.root, ray, span);
  }

  contains(point: Vector): boolean {
    const { evaluator, cell, bounds } = this;
    if (!bounds?.min.every((low, i) => low <= point[i] && point[i] <= bounds.max[i])) return false;
    const surfaceRadius = LONGEST_SPAN * cell;
    const regions = { centres: [point], radius: cell, surfaceRadius, complete: true };
    const [tape] = prunerFor(evaluator, this).prune(this.tape, regions);
    if (!tape) return false;
    evaluator.load(tape);
    evaluator.setPoint(0, point);
    evaluator.run('distance', 1);
    return evaluator.distance[0] < 0;
  }

  /** How far it reaches in a direction, when it stands in a frame. */
  supportUnder(frame: Affine, direction: Vector): number {
    return supportUnder(frame, this.program.root, direction);
  }

  private get tape(): Tape {
    return (this.wholeTape ??= flatten(this.program));
  }

  private cellsAlong(ray: Ray, [from, to]: Span): number {
    return ((to - from) * magnitude(ray.direction)) / this.cell;
  }

  private descend(cube: Cube, ray: Ray, span: Span): Crossing | undefined {
    if (cube.tape.length <= SHORT_TAPE || cube.half <= SAMPLED_LENGTH * this.cell)
      return this.search(cube.tape, ray, span);
    const crossed = (cube.children ??= this.childrenOf(cube)).flatMap((child) => {
      const part = spanWithin(ray, grown(pointBox(child.centre), child.half), span);
      return part ? { child, part } : [];
    });
    for (const { child, part } of crossed.sort((a, b) => a.part[0] - b.part[0])) {
      const found = this.descend(child, ray, part);
      if (found) return found;
    }
    return undefined;
  }

  private childrenOf(parent: Cube): Cube[] {
    const half = parent.half / 2;
    const centres = cornersOf(grown(pointBox(parent.centre), half));
    const radius = Math.sqrt(3) * half + this.cell;
    return prunerFor(this.evaluator, this)
      .prune(parent.tape, { centres, radius, surfaceRadius: radius, complete: false })
      .flatMap((tape, i) => (tape ? { centre: centres[i], half, tape } : []));
  }

  private search(tape: Tape, ray: Ray, [from, to]: Span): Crossing | undefined {
    const step = (to - from) / TRACED_POINTS;
    const cells = this.cellsAlong(ray, [0, step]);
    const complete = cells <= SAMPLED_LENGTH;
    const radius = (cells / 2 + 0.25) * this.cell;
    const centres = Array.from({ length: TRACED_POINTS }, (_, i) =>
      pointAlong(ray, from + (i + 0.5) * step),
    );
    const regions = { centres, radius, surfaceRadius: radius, complete };
    for (const [i, short] of prunerFor(this.evaluator, this).prune(tape, regions).entries()) {
      const part: Span = [from + i * step, from + (i + 1) * step];
      const found =
        short && (complete ? this.sample(short, ray, part) : this.search(short, ray, part));
      if (found) return found;
    }
    return undefined;
  }

  private sample(tape: Tape, ray: Ray, span: Span): Crossing | undefined {
    const { evaluator } = this;
    evaluator.load(tape);
    const overlap = (OVERLAP * this.cell) / magnitude(ray.direction);
    let [from, to] = [span[0] - overlap, span[1] + overlap];
    for (let round = 0; round < ROUNDS; round++) {
      const step = (to - from) / SAMPLES;
      for (let i = 0; i <= SAMPLES; i++) evaluator.setPoint(i, pointAlong(ray, from + i * step));
      evaluator.run('distance', SAMPLES + 1);
      const distances = evaluator.distance.subarray(0, SAMPLES + 1);
      const outside = distances.findIndex((value, i) => value > 0 && distances[i + 1] <= 0);
      if (outside < 0 && round === 0) return undefined;
      if (outside >= 0) [from, to] = [from + outside * step, from + (outside + 1) * step];
    }
    return this.describe(tape, ray, to);
  }

  private describe(tape: Tape, ray: Ray, t: number): Crossing {
    const { evaluator } = this;
    evaluator.setPoint(0, pointAlong(ray, t));
    evaluator.run('gradient', 1);
    const { gradientX, gradientY, gradientZ } = evaluator;
    const gradient: Vector = [gradientX[0], gradientY[0], gradientZ[0]];
    const [material, source] = (['material', 'source'] as const).map((kind) => {
      evaluator.load(tape, kind);
      evaluator.run('tags', 1);
      return evaluator.tag[0];
    });
    const node = this.paths[source] ?? null;
    return { t, gradient, node, material: this.program.palette[material] ?? null };
  }
}

const fields = new WeakMap<Creation, SolidField>();

/** An edit leaves the other creations the same objects, so their fields are kept. */
export function fieldOf(creation: Creation): SolidField {
  if (!fields.has(creation)) fields.set(creation, new SolidField(creation));
  return fields.get(creation)!;
}
