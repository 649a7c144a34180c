/**
 * A creation's outermost list, compiled node by node. A node is compiled once while it lives, so an
 * edit compiles only what it changed.
 */
import { boundsOf } from '../field/analysis';
import { type Bounds, EVERYWHERE } from '../field/bounds';
import { type Entrant, ProgramBuilder, scopeOf, stepsOf } from '../field/builder';
import { depthOf } from '../field/depth';
import { Flattener } from '../field/flatten';
import { horizonOf, type Term } from '../field/horizon';
import type { FieldNode } from '../field/program';
import { constant, FAR, type Instruction, type Tape } from '../field/tape';
import { IDENTITY } from '../geometry/affine';
import type { Box } from '../geometry/box';
import { prunedBand } from '../mesh/tools';
import { align, carried } from './align';
import { addList, tieOf } from './compile';
import type { NodeEntry } from './node-schema';
import { numbersOf, type Palette, paletteOf } from './palette';
import type { Creation } from './schema';
import { ReachIndex } from './reach-index';
import { listOf } from './sources';

/** One node of the list, for one cell and one numbering of its materials. */
class Fragment implements Term {
  readonly node: FieldNode | undefined;
  readonly blend: Entrant['blend'];
  readonly seam: Entrant['seam'];
  readonly fields: Entrant['fields'];
  readonly depth: number;
  /** The node's instructions, and then the blend's. */
  readonly tape: Tape;
  readonly materials: Palette;

  constructor(entry: NodeEntry, numbers: Map<string | undefined, number>, tie: number) {
    const builder = new ProgramBuilder(numbers);
    // A hidden node enters as an empty group does.
    addList(builder, [entry.hidden ? { shapes: [] } : entry]);
    ({
      node: this.node,
      blend: this.blend,
      seam: this.seam,
      fields: this.fields,
    } = builder.entrants[0]);
    const flattener = new Flattener(tie);
    if (this.node) flattener.add(this.node, { affine: IDENTITY, scale: 1 });
    flattener.blend(this.blend, this);
    this.tape = flattener.tape;
    this.depth = depthOf(this.node);
    this.materials = paletteOf([entry]).slice(1);
  }

  /** Where it can change a running distance that lies within `level` of zero. */
  reach(level: number): Bounds {
    const isLocal = this.blend.ignores === 'above' && level < Infinity;
    return isLocal ? boundsOf(this.node, level) : EVERYWHERE;
  }
}

export class Outline {
  readonly list: readonly NodeEntry[];
  readonly palette: Palette;

  private readonly fragments: readonly Fragment[];
  private index: ReachIndex | undefined;
  private ownHorizon: number | undefined;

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
    const alignment = align(known?.list ?? [], list);
    const fragments = carried(known?.fragments ?? [], alignment, compiled);
    this.index = known?.index?.carried(alignment, (i, level) => fragments[i].reach(level));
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

  /** In metres: a node whose value is above this has no part in any value that a bake relies on. */
  get horizon(): number {
    return (this.ownHorizon ??= this.horizonFor(prunedBand(this.creation.cell)));
  }

  /** The same for the values within `band` of zero. */
  horizonFor(band: number): number {
    return horizonOf(this.fragments, band, this.palette.length > 1);
  }

  reachOf(index: number, horizon: number): Bounds {
    return this.fragments[index].reach(horizon);
  }

  /** The places in the list of the nodes that have a part in a box. */
  near(box: Box, horizon = this.horizon): number[] {
    if (this.index?.level !== horizon) {
      const { fragments } = this;
      this.index = ReachIndex.of(fragments.length, horizon, (i, level) =>
        fragments[i].reach(level),
      );
    }
    return this.index.overlapping(box);
  }

  /** The tape of these nodes alone. */
  tapeOf(indices: readonly number[]): Tape {
    const tape: Instruction[] = [];
    for (const step of stepsOf(indices.map((i) => this.fragments[i]))) {
      // The first has nothing to blend with.
      const end = step.tape.length - (tape.length === 0 ? 1 : 0);
      for (let i = 0; i < end; i++) tape.push(step.tape[i]);
    }
    return tape.length > 0 ? tape : [constant(FAR)];
  }
}
