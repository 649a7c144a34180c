/** From a program's tree to a tape. Transforms and copies fold into each instruction's frame. */
import { type Affine, compose, IDENTITY, inverseRows } from '../geometry/affine';
import { LIMITS } from '../limits';
import { scaleOfCopy } from './analysis';
import { union } from './blends/union';
import type { BlendDefinition, Joint, Layout, Numbers } from './definition';
import { scaledFields, scaledJoint, SHARP } from './joint';
import type { CopyNode, FieldNode, Program } from './program';
import {
  constant,
  FAR,
  type Frame,
  type Instruction,
  instruction,
  type Tape,
  tooManyInstructions,
} from './tape';

/** Copies that come to at most this many instructions are listed without asking which are needed. */
export const FEW_INSTRUCTIONS = 256;

/** Stands for a stored table's address, until the tape is encoded. */
const UNPLACED = 0;

function inOrder(layout: Layout, numbers: Numbers): number[] {
  return Object.keys(layout).map((name) => numbers[name]);
}

const tables = new WeakMap<readonly Numbers[], number[]>();

/** Remembered, since pending copies are flattened again for region after region. */
function tableWords(columns: Layout, rows: readonly Numbers[] | undefined): number[] {
  if (!rows) return [];
  if (!tables.has(rows))
    tables.set(
      rows,
      rows.flatMap((row) => inOrder(columns, row)),
    );
  return tables.get(rows)!;
}

function frameWords({ affine, scale }: Frame): number[] {
  const [x, y, z] = inverseRows(affine);
  return [...affine.origin, ...x, ...y, ...z, scale];
}

export class Flattener {
  readonly tape: Instruction[] = [];

  /** @param listUpTo Copies heavier than this stay pending. */
  constructor(
    private readonly tie: number,
    private readonly listUpTo = FEW_INSTRUCTIONS,
  ) {}

  add(node: FieldNode, frame: Frame): void {
    const { tape } = this;
    switch (node.kind) {
      case 'shape':
        return node.pieces.forEach((piece, i) => {
          const { fields, rows, stored, placed } = piece;
          const { name, kernel = name, fields: layout, columns = {} } = node.definition;
          const table = stored ? [UNPLACED] : tableWords(columns, rows);
          const count = stored ? stored.length / Object.keys(columns).length : rows?.length;
          const own = placed ? { ...frame, affine: compose(frame.affine, placed) } : frame;
          const data = frameWords(own).concat(inOrder(layout, fields), table);
          tape.push(instruction('shape', kernel, data, node, count, piece));
          if (i > 0) this.blend(union, SHARP);
        });
      case 'scope':
        return node.steps.forEach((step, i) => {
          this.add(step.node, frame);
          if (i > 0) this.blend(step.blend, scaledJoint(step.blend, step, frame.scale));
        });
      case 'transform': {
        const affine = compose(frame.affine, node.affine);
        return this.add(node.child, { affine, scale: frame.scale * node.scale });
      }
      case 'copy':
        if (node.weight > this.listUpTo) {
          tape.push(instruction('pending', 'constant', [FAR], { node, frame }));
        } else {
          this.addCopies(node, frame, node.definition.all(node.parameters).list());
        }
        return;
      case 'warp': {
        const { name, fields, columns = {} } = node.definition;
        const table = tableWords(columns, node.rows);
        const data = [...frameWords(frame), ...inOrder(fields, node.fields), ...table];
        tape.push(instruction('enter', `enter_${name}`, data, { node, frame }, node.rows.length));
        this.add(node.child, { affine: IDENTITY, scale: frame.scale });
        tape.push(instruction('leave', `leave_${name}`, data, { node, frame }, node.rows.length));
        return;
      }
      case 'offset': {
        const { definition } = node;
        const fields = scaledFields(definition.fields, node.fields, frame.scale);
        this.add(node.child, frame);
        tape.push(
          instruction('offset', definition.name, Object.values(fields), { definition, fields }),
        );
      }
    }
  }

  /** The union of some of a node's copies; at least one. */
  addCopies(node: CopyNode, frame: Frame, copies: readonly Affine[]): void {
    copies.forEach((copy, i) => {
      const scale = frame.scale * scaleOfCopy(node, copy);
      this.add(node.child, { affine: compose(frame.affine, copy), scale });
      if (i > 0) this.blend(union, SHARP);
      if (this.tape.length > LIMITS.instructions) throw tooManyInstructions();
    });
  }

  blend(definition: BlendDefinition, { seam, fields }: Joint): void {
    const kernel = `${definition.name}_${seam.definition.name}`;
    const data = [seam.width, this.tie];
    if (definition.fields) data.push(...inOrder(definition.fields, fields));
    if (seam.definition.isStepped) data.push(seam.steps);
    this.tape.push(instruction('blend', kernel, data, { definition, seam, fields }));
  }
}

/** The program's tape for all of space. With `listUpTo` at infinity, nothing in it is pending. */
export function flatten({ root, tie }: Program, listUpTo = FEW_INSTRUCTIONS): Tape {
  if (!root) return [constant(FAR)];
  const flattener = new Flattener(tie, listUpTo);
  flattener.add(root, { affine: IDENTITY, scale: 1 });
  return flattener.tape;
}
