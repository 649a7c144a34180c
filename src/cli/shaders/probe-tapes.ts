/** Short tapes that hold every instruction, packed as a bake packs them, with another number in each field. */
import type {
  BlendDefinition,
  Layout,
  Numbers,
  SeamDefinition,
  ShapeDefinition,
} from '../../shared/field/definition';
import { patternOf, sum } from '../../shared/field/displacement';
import { Flattener } from '../../shared/field/flatten';
import { FRAME_FIELDS } from '../../shared/field/kernels';
import type { FieldNode } from '../../shared/field/program';
import { BLENDS, MODIFIERS, SEAMS, SHAPES } from '../../shared/field/registry';
import { sharp } from '../../shared/field/seams/sharp';
import { constant, type Frame, type Tape } from '../../shared/field/tape';
import { inverseRows } from '../../shared/geometry/affine';
import { cellName, ECHOED_ROWS } from './echo-wgsl';

export interface ProbeTape {
  readonly tape: Tape;
  /** By an instruction's place in the tape: what was put into it, by name. */
  readonly given: ReadonlyMap<number, Numbers>;
}

const TIE = 0.125;

const FRAME: Frame = {
  affine: { x: [2, 0.3, -0.7], y: [0.5, 3, 1.1], z: [-1.3, 0.2, 5], origin: [7, 11, 13] },
  scale: 17,
};

const FRAME_WORDS = [...FRAME.affine.origin, ...inverseRows(FRAME.affine).flat(), FRAME.scale];
const FRAME_NUMBERS: Numbers = Object.fromEntries(
  FRAME_FIELDS.map((name, i) => [name, FRAME_WORDS[i]]),
);

let lastNumber = 100;

/** Back to front, so that only the layout can put them in order. */
function numbersFor(layout: Layout = {}): Numbers {
  return Object.fromEntries(
    Object.keys(layout)
      .reverse()
      .map((name) => [name, ++lastNumber + 0.25]),
  );
}

function rowsFor(columns: Layout | undefined): Numbers[] {
  return columns ? Array.from({ length: ECHOED_ROWS }, () => numbersFor(columns)) : [];
}

function cellsOf(rows: readonly Numbers[]): Numbers {
  return Object.fromEntries(
    rows.flatMap((row, i) =>
      Object.entries(row).map(([name, value]) => [cellName(i, name), value]),
    ),
  );
}

function tapeOf(node: FieldNode, frame = FRAME): Tape {
  const flattener = new Flattener(TIE);
  flattener.add(node, frame);
  return flattener.tape;
}

/** It packs into no instruction, and so stands in for any operand. */
const NOTHING: FieldNode = { kind: 'scope', steps: [], weight: 0 };

function ofShape(definition: ShapeDefinition): ProbeTape {
  const [fields, rows] = [numbersFor(definition.fields), rowsFor(definition.columns)];
  const flat = rows.flatMap((row) => Object.keys(definition.columns!).map((name) => row[name]));
  const piece = {
    fields,
    ...(definition.storesRows ? { stored: Float32Array.from(flat) } : { rows }),
  };
  const tags = { material: ++lastNumber, source: 0, weight: 1 };
  const tape = tapeOf({ kind: 'shape', definition, parameters: {}, pieces: [piece], ...tags });
  return { tape, given: new Map([[0, { ...FRAME_NUMBERS, ...fields, ...cellsOf(rows) }]]) };
}

function ofBlend(blend: BlendDefinition, definition: SeamDefinition): ProbeTape {
  const [fields, width, steps] = [numbersFor(blend.fields), ++lastNumber, ++lastNumber];
  const flattener = new Flattener(TIE);
  flattener.blend(blend, { seam: { definition, width, steps }, fields });
  const given = { width, tie: TIE, ...fields, ...(definition.isStepped && { steps }) };
  const distance = ++lastNumber;
  return {
    tape: [constant(distance), constant(0), ...flattener.tape],
    given: new Map<number, Numbers>([
      [0, { distance }],
      [2, given],
    ]),
  };
}

function ofModifier(definition: (typeof MODIFIERS)[number]): ProbeTape[] {
  if (definition.kind === 'copy') return [];
  if (definition.kind === 'displacement') return [ofShape(patternOf(definition))];
  const fields = numbersFor(definition.fields);
  const node = { child: NOTHING, fields, weight: 1 };
  if (definition.kind === 'offset') {
    const [offset] = tapeOf({ kind: 'offset', definition, ...node }, { ...FRAME, scale: 1 });
    return [{ tape: [constant(0), offset], given: new Map([[1, fields]]) }];
  }
  const rows = rowsFor(definition.columns);
  const [enter, leave] = tapeOf({ kind: 'warp', definition, rows, ...node });
  const given = { ...FRAME_NUMBERS, ...fields, ...cellsOf(rows) };
  return [{ tape: [enter, constant(0), leave], given: new Map([0, 2].map((i) => [i, given])) }];
}

export function probeTapes(): ProbeTape[] {
  return [
    ...SHAPES.map(ofShape),
    ...BLENDS.flatMap((blend) =>
      (blend.isSeamless ? [sharp] : SEAMS).map((seam) => ofBlend(blend, seam)),
    ),
    ofBlend(sum, sharp),
    ...MODIFIERS.flatMap(ofModifier),
  ];
}
