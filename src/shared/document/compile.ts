import { boundsOf } from '../field/analysis';
import { ProgramBuilder } from '../field/builder';
import type { Program } from '../field/program';
import { type Box, sizeOf } from '../geometry/box';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { counted, rounded } from '../wording';
import { isGroup, type NodeEntry } from './node-schema';
import { numbersOf, type Palette } from './palette';
import type { Creation } from './schema';
import { labelOf, listOf, OUTERMOST, placeWithin } from './sources';

/** As a share of the cell: far above rounding, and far below what a bake can show. */
const TIE = 0.01;

/** A creation that can be baked. */
export interface Compiled {
  readonly program: Program;
  readonly bounds: Box;
  readonly cell: number;
}

export function tieOf(cell: number): number {
  return TIE * cell;
}

/** @param palette Fixes the materials' numbers, for a part of a larger creation. */
export function programOf(creation: Creation, palette: Palette = [undefined]): Program {
  const builder = new ProgramBuilder(numbersOf(palette));
  addList(builder, listOf(creation));
  return builder.build(tieOf(creation.cell));
}

export function addList(
  builder: ProgramBuilder,
  nodes: readonly NodeEntry[],
  place = OUTERMOST,
): void {
  nodes.forEach((node, i) => {
    if (node.hidden) return;
    if (isGroup(node)) {
      builder.beginScope(node);
      addList(builder, node.shapes, placeWithin(node, place, i));
      builder.endScope();
    } else {
      builder.shape(node.shape, node, { ...node, label: labelOf(node, place, i) });
    }
  });
}

export function emptyRefusal(): Refusal {
  return new Refusal(
    'the result is empty. A list starts with nothing, so begin with a shape that adds; ' +
      'then check that intersections overlap, that cuts and `hidden` leave something, ' +
      "and that the creation's `bounds`, if it has any, hold some of the solid.",
  );
}

/** A cell at least this large, to two digits. */
export function cellOfAtLeast(least: number): number {
  return rounded(1.1 * least, 2);
}

/** Refuses a creation that has no solid, has no end, or lies beyond its lattice. */
export function compile(creation: Creation): Compiled {
  const program = programOf(creation);
  const bounds = boundsOf(program.root);
  if (bounds.state === 'empty') throw emptyRefusal();
  if (bounds.state === 'unbounded') {
    throw new Refusal(
      'the solid is unbounded, because a plane or an endless pattern has no end. ' +
        'Intersect it with a shape that has, ' +
        'or give the creation "bounds": {"min": [x, y, z], "max": [x, y, z]}. ' +
        'A bake group takes its own, in its "bake".',
    );
  }
  const { cell } = creation;
  const reach = Math.max(...[...bounds.box.min, ...bounds.box.max].map(Math.abs));
  if (!(reach / cell <= LIMITS.cellsFromOrigin)) {
    const [x, y, z] = sizeOf(bounds.box);
    const withinMemory = Math.sqrt((4 * (x * y + y * z + z * x)) / LIMITS.triangles);
    const enough = cellOfAtLeast(Math.max(reach / LIMITS.cellsFromOrigin, withinMemory));
    throw new Refusal(
      `a cell of ${cell} m is too fine for a solid that reaches ${rounded(reach)} m from its origin ` +
        `(the limit is ${counted(LIMITS.cellsFromOrigin, 'cell')}). Raise "cell" to ${enough} or more, ` +
        'or model near the origin and move the placement.',
    );
  }
  return { program, bounds: bounds.box, cell };
}
