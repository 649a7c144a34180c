/**
 * A creation's outermost list, compiled node by node. A node is compiled once while it lives, so an
 * edit compiles only what it changed, and the list doubles as the index of what reaches a place.
 */
import { boundsOf } from '../field/analysis';
import { type Bounds, EVERYWHERE } from '../field/bounds';
import { type Entrant, ProgramBuilder, scopeOf, stepsOf } from '../field/builder';
import { Flattener } from '../field/flatten';
import { depthOf, horizonOf, type Term } from '../field/horizon';
import type { FieldNode } from '../field/program';
import { constant, FAR, type Instruction, type Tape } from '../field/tape';
import { IDENTITY } from '../geometry/affine';
import { type Box, overlaps } from '../geometry/box';
import { align, carried } from './align';
import { addList, tieOf } from './compile';
import type { NodeEntry } from './node-schema';
import { numbersOf, type Palette, paletteOf } from './palette';
import type { Creation } from './schema';
import { listOf } from './sources';

/** One node of the list, for one cell and one numbering of its materials. */
class Fragment implements Entrant, Term {
  readonly node: FieldNode | undefined;
  readonly blend: Entrant['blend'];
  readonly smooth: number;
  readonly depth: number;
  /** The node's instructions, and then the blend's. */
  readonly tape: Tape;
  readonly materials: Palette;

  private level = NaN;
  private bounds: Bounds = EVERYWHERE;

  constructor(entry: NodeEntry, numbers: Map<string | undefined, number>, tie: number) {
    const builder = new ProgramBuilder(numbers);
    // A hidden node enters as an empty group does.
    addList(builder, [entry.hidden ? { shapes: [] } : entry]);
    ({ node: this.node, blend: this.blend, smooth: this.smooth } = builder.entrants[0]);
    const flattener = new Flattener(tie);
    if (this.node) flattener.add(this.node, { affine: IDENTITY, scale: 1 });
    flattener.blend(this.blend, this.smooth);
    this.tape = flattener.tape;
    this.depth = depthOf(this.node);
    this.materials = paletteOf([entry]).slice(1);
  }

  /** Where it can change a running distance that lies within `level` of zero. */
  reach(level: number): Bounds {
    if (level === this.level) return this.bounds;
    const isLocal = this.blend.ignores === 'above' && level < Infinity;
    this.level = level;
    return (this.bounds = isLocal ? boundsOf(this.node, level) : EVERYWHERE);
  }
}

export class Outline {
  readonly list: readonly NodeEntry[];
  readonly palette: Palette;

  private readonly fragments: readonly Fragment[];

  /**
   * @param earlier Another version, whose fragments it takes over.
   * @param leading Materials that must have the first numbers, so that two versions can be compared.
   */
  constructor(
    readonly creation: Creation,
    earlier?: Outline,
    leading: Palette = paletteOf(creation.shapes),
  ) {
    const list = (this.list = listOf(creation));
    const numbers = numbersOf(leading);
    const compiled = (i: number): Fragment => new Fragment(list[i], numbers, tieOf(creation.cell));
    const known = earlier?.creation.cell === creation.cell ? earlier : undefined;
    const fragments = carried(known?.fragments ?? [], align(known?.list ?? [], list), compiled);
    const shifted = new Set(known?.palette.filter((name, i) => leading[i] !== name));
    this.fragments =
      shifted.size === 0
        ? fragments
        : fragments.map((each, i) =>
            each.materials.some((name) => shifted.has(name)) ? compiled(i) : each,
          );
    this.palette = [...numbers.keys()];
  }

  /** Of the whole program. Its shapes' `source` numbers mean nothing. */
  get root(): FieldNode | undefined {
    return scopeOf(this.fragments);
  }

  /** In metres: a node whose value is above this has no part in values within `band` of zero. */
  horizon(band: number): number {
    return horizonOf(this.fragments, band, this.palette.length > 1);
  }

  reachOf(index: number, horizon: number): Bounds {
    return this.fragments[index].reach(horizon);
  }

  /** The places in the list of the nodes that have a part in a box. */
  near(box: Box, horizon: number): number[] {
    const near: number[] = [];
    this.fragments.forEach((fragment, i) => {
      const bounds = fragment.reach(horizon);
      if (bounds.state === 'bounded' ? overlaps(bounds.box, box) : bounds.state !== 'empty')
        near.push(i);
    });
    return near;
  }

  /** The tape of these nodes alone. */
  tapeOf(indices: readonly number[]): Tape {
    const tape: Instruction[] = [];
    stepsOf(indices.map((i) => this.fragments[i])).forEach((step, i) => {
      for (const instruction of step.tape) tape.push(instruction);
      // The first has nothing to blend with.
      if (i === 0) tape.pop();
    });
    return tape.length > 0 ? tape : [constant(FAR)];
  }
}
