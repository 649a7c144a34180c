/** Counts what a bake's time goes to, by pruning some of its chunks again and reading the bricks' tapes. */
import { lipschitzOf } from '../field/analysis';
import { FRAME_FIELDS } from '../field/kernels';
import type { FieldNode, Program } from '../field/program';
import type { SimdEvaluator } from '../field/simd-evaluator';
import { add, type Vector } from '../geometry/vector';
import { BRICK, brickNumber, toMetres } from './lattice';
import type { Mesher } from './mesher';

export interface ProfiledChunk {
  readonly origin: Vector;
  /** As the chunk has them. Missing if it has no triangles. */
  readonly brickEnds: Uint32Array | undefined;
  /** How many chunks like it the bake has. */
  readonly weight: number;
}

/** Of one shape, over the whole bake. A step is an instruction, or a row of its table, in one brick. */
export interface ShapeWork {
  /** An index into the program's `sources`. */
  readonly source: number;
  /** Its own, and those of the blends and modifiers that follow it. */
  steps: number;
  /** Those that keep it after pruning. */
  bricks: number;
  /** Of those, with no triangles. */
  emptyBricks: number;
  /** Its copies, in all bricks. */
  instances: number;
  /** How often it enters by a seam, and the widest such seam, in metres. */
  seams: number;
  widestSeam: number;
  /** Those in the bricks where it is the nearest shape. */
  triangles: number;
  /** The modifier, or the shape itself, that steepens its field the most. */
  readonly steepest?: { readonly name: string; readonly slope: number };
  /** The modifiers that copy it. */
  readonly copiedBy: readonly string[];
}

export interface WorkProfile {
  readonly bricks: number;
  readonly steps: number;
  readonly shapes: readonly ShapeWork[];
}

type Traits = Pick<ShapeWork, 'steepest' | 'copiedBy'>;

function noteTraits(node: FieldNode, outer: Traits, traits: Map<number, Traits>): void {
  if (node.kind === 'scope')
    return node.steps.forEach((step) => noteTraits(step.node, outer, traits));
  if (node.kind === 'transform') return noteTraits(node.child, outer, traits);
  const { name } = node.definition;
  if (node.kind === 'copy')
    return noteTraits(node.child, { ...outer, copiedBy: [name, ...outer.copiedBy] }, traits);
  const slope = lipschitzOf(node) / (node.kind === 'shape' ? 1 : lipschitzOf(node.child));
  const own =
    slope > (outer.steepest?.slope ?? 1) ? { ...outer, steepest: { name, slope } } : outer;
  if (node.kind === 'shape') traits.set(node.source, own);
  else noteTraits(node.child, own, traits);
}

export function profileWork(
  chunks: readonly ProfiledChunk[],
  { program, cell, mesher }: { program: Program; cell: number; mesher: Mesher },
  evaluator: SimdEvaluator,
  checkpoint: () => void,
): WorkProfile {
  const traits = new Map<number, Traits>();
  noteTraits(program.root!, { copiedBy: [] }, traits);
  const shapes = new Map<number, ShapeWork>();
  const workOf = (source: number): ShapeWork => {
    if (!shapes.has(source)) {
      const counts = { steps: 0, bricks: 0, emptyBricks: 0, instances: 0, triangles: 0 };
      shapes.set(source, {
        source,
        ...counts,
        seams: 0,
        widestSeam: 0,
        copiedBy: [],
        ...traits.get(source),
      });
    }
    return shapes.get(source)!;
  };

  let [bricks, steps] = [0, 0];
  for (const { origin, brickEnds, weight } of chunks) {
    checkpoint();
    for (const { origin: corner, tape } of mesher.bricksOf(origin)) {
      const number = brickNumber(corner);
      const triangles = brickEnds ? (brickEnds[number] - (brickEnds[number - 1] ?? 0)) / 3 : 0;
      const present = new Set<ShapeWork>();
      // The pieces of one copy have one frame, and follow each other.
      let last: ShapeWork | undefined;
      let lastFrame = '';
      for (const step of tape) {
        if (step.kind === 'shape') {
          const frame = `${step.detail.source} ${step.data.slice(0, FRAME_FIELDS.length).join()}`;
          present.add((last = workOf(step.detail.source)));
          if (frame !== lastFrame) last.instances += weight;
          lastFrame = frame;
        } else if (step.kind === 'enter') lastFrame = '';
        steps += weight * (1 + step.rows);
        if (!last) continue;
        last.steps += weight * (1 + step.rows);
        if (step.kind !== 'blend' || step.detail.seam.width === 0) continue;
        last.seams += weight;
        last.widestSeam = Math.max(last.widestSeam, step.detail.seam.width);
      }
      bricks += weight;
      for (const work of present) {
        work.bricks += weight;
        if (triangles === 0) work.emptyBricks += weight;
      }
      if (triangles === 0) continue;
      evaluator.load(tape, 'source');
      evaluator.setPoint(0, toMetres(add(corner, [BRICK / 2, BRICK / 2, BRICK / 2]), cell));
      evaluator.run('tags', 1);
      workOf(evaluator.tag[0]).triangles += weight * triangles;
    }
  }
  return { bricks, steps, shapes: [...shapes.values()] };
}
