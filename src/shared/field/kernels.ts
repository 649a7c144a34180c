/**
 * The instruction set, derived from the registry: one kernel for each shape, blend and seam, warp
 * and offset. A kernel's place in the list is its opcode.
 *
 * The machine is a stack of registers, each of four planes. An instruction reads a point register,
 * its own register (`first`) and the one above (`second`), and writes its own.
 */
import type {
  BlendDefinition,
  Layout,
  Minimum,
  OffsetDefinition,
  Scalars,
  SeamDefinition,
  ShapeDefinition,
  Table,
  Tagged,
  WarpDefinition,
} from './definition';
import { patternOf, sum } from './displacement';
import { withGradient } from './maths/differentiate';
import {
  dot,
  fold,
  LENGTH,
  type Point,
  RATIO,
  type Register,
  Scalar,
  type Unit,
} from './maths/scalar';
import { BLENDS, MODIFIERS, SEAMS, SHAPES } from './registry';
import { sharp } from './seams/sharp';

/** The words that begin every instruction. Its fields follow, and then its rows. */
export const HEADER = { opcode: 0, words: 1, point: 2, first: 3, rows: 4, tag: 5 } as const;
export const HEADER_WORDS = 6;

/** What a run leaves in the planes: `[d]`, `[d, ∂x, ∂y, ∂z]` or `[d, surface tag, body tag]`. */
export const MODES = ['distance', 'gradient', 'tags'] as const;
export type Mode = (typeof MODES)[number];

export interface Kernel {
  readonly name: string;
  /** The names of the words after the header, and of those in a row. The WGSL reads by them. */
  readonly fields: readonly string[];
  readonly columns?: readonly string[];
  /** Of each field, and then of each column. */
  readonly units: readonly Unit[];
  /** The word at which the table starts, or that has its address if it is stored; and the words in a row. */
  readonly table: { readonly start: number; readonly stride: number; readonly isStored?: boolean };
  /** Traces the planes that the kernel writes. */
  outputs(mode: Mode): Scalar[];
}

/** Of one of the words after the header. */
export function unitOf({ units, fields, table }: Kernel, word: number): Unit {
  return units[
    word < fields.length ? word : fields.length + ((word - fields.length) % table.stride)
  ];
}

/**
 * A frame takes a point to `rows · (point - origin)`, and multiplies a distance by `scale`. The
 * origin comes off first, so that a shape far from its creation's origin loses no precision.
 */
const FRAME_UNITS = [LENGTH, LENGTH, LENGTH, ...new Array<number>(10).fill(RATIO)];
const AXES = [0, 1, 2];

/** The origin, the rows and the scale. */
export const FRAME_FIELDS = FRAME_UNITS.map((_, i) => `frame${i}`);

function word(offset: number, unit: number): Scalar {
  return new Scalar({ from: 'word', offset }, unit);
}

function plane(register: Register, index: number, unit: number): Scalar {
  return new Scalar({ from: 'register', register, plane: index }, unit);
}

function scalarsOf(layout: Layout, read: (index: number, unit: number) => Scalar): Scalars {
  return Object.fromEntries(Object.entries(layout).map(([name, unit], i) => [name, read(i, unit)]));
}

function fieldsOf(layout: Layout, start: number): Scalars {
  return scalarsOf(layout, (i, unit) => word(start + i, unit));
}

function tagged(register: Register): Tagged {
  const [surface, body] = [1, 2].map((index) => plane(register, index, RATIO));
  return { distance: plane(register, 0, LENGTH), surface, body };
}

/** The point in the instruction's frame, and the fields that follow the frame. */
function framed(layout: Layout): { local: Point; scale: Scalar; fields: Scalars } {
  const frame = FRAME_UNITS.map((unit, i) => word(HEADER_WORDS + i, unit));
  const offset = AXES.map((axis) => plane('point', axis, LENGTH).minus(frame[axis]));
  const [x, y, z] = AXES.map((axis) => dot(frame.slice(3 + 3 * axis, 6 + 3 * axis), offset));
  return {
    local: [x, y, z],
    scale: frame[12],
    fields: fieldsOf(layout, HEADER_WORDS + frame.length),
  };
}

function planesOf({ distance, surface, body }: Tagged, mode: Mode): Scalar[] {
  if (mode === 'gradient') return withGradient(distance);
  return mode === 'tags' ? [distance, surface, body] : [distance];
}

function ownTags(distance: Scalar): Tagged {
  const tag = word(HEADER.tag, RATIO);
  return { distance, surface: tag, body: tag };
}

const NO_TABLE = { start: 0, stride: 0 };

function tableOf(columns: Layout): Table {
  return {
    fold(start, step) {
      const row = scalarsOf(columns, (column, unit) => new Scalar({ from: 'row', column }, unit));
      return fold(start, (state) => step(state, row));
    },
    at: (index) =>
      scalarsOf(columns, (column, unit) => new Scalar({ from: 'lookup', column }, unit, [index])),
  };
}

export function shapeKernel(shape: Omit<ShapeDefinition, 'pack' | 'bounds'>): Kernel {
  const columns = shape.columns ?? {};
  const table = tableOf(columns);
  const start = HEADER_WORDS + FRAME_UNITS.length + Object.keys(shape.fields).length;
  return {
    name: shape.name,
    fields: [...FRAME_FIELDS, ...Object.keys(shape.fields)],
    columns: Object.keys(columns),
    units: [...FRAME_UNITS, ...Object.values(shape.fields), ...Object.values(columns)],
    table: { start, stride: Object.keys(columns).length, isStored: shape.storesRows },
    outputs(mode) {
      const { local, scale, fields } = framed(shape.fields);
      return planesOf(ownTags(shape.distance(local, fields, table).times(scale)), mode);
    },
  };
}

/** Stands in for something that was pruned. Its one field is its distance. */
const constantKernel: Kernel = {
  name: 'constant',
  fields: ['distance'],
  units: [LENGTH],
  table: NO_TABLE,
  outputs: (mode) => planesOf(ownTags(word(HEADER_WORDS, LENGTH)), mode),
};

function blendKernel(blend: BlendDefinition, seam: SeamDefinition): Kernel {
  const stepped: Layout = seam.isStepped ? { steps: RATIO } : {};
  const layout = { width: LENGTH, tie: LENGTH, ...blend.fields, ...stepped };
  return {
    name: `${blend.name}_${seam.name}`,
    fields: Object.keys(layout),
    units: Object.values(layout),
    table: NO_TABLE,
    outputs(mode) {
      const { width, tie, steps, ...fields } = fieldsOf(layout, HEADER_WORDS);
      const [a, b] = [tagged('first'), tagged('second')];
      const min: Minimum = (x, y) => seam.min(x, y, width, steps);
      const distance = blend.distance(a.distance, b.distance, min, fields);
      return planesOf({ distance, ...blend.tags(a, b, tie, fields) }, mode);
    },
  };
}

function offsetKernel(offset: OffsetDefinition): Kernel {
  return {
    name: offset.name,
    fields: Object.keys(offset.fields),
    units: Object.values(offset.fields),
    table: NO_TABLE,
    outputs(mode) {
      const operand = tagged('first');
      const distance = offset.distance(operand.distance, fieldsOf(offset.fields, HEADER_WORDS));
      return planesOf({ ...operand, distance }, mode);
    },
  };
}

/** Entering pushes the warped point. Leaving puts the operand's result in that point's place. */
function warpKernels(warp: WarpDefinition): Kernel[] {
  const warped = (): Scalar[] => {
    const { local, fields } = framed(warp.fields);
    return [...warp.warp(local, fields, tableOf(warp.columns ?? {}))];
  };
  const leave = (mode: Mode): Scalar[] => {
    const operand = tagged('second');
    if (mode !== 'gradient') return planesOf(operand, mode);
    // The chain rule, with the warp's Jacobian worked out again here and never stored.
    const inner = AXES.map((axis) => plane('second', 1 + axis, RATIO));
    return [operand.distance, ...withGradient(dot(inner, warped())).slice(1)];
  };
  const fields = [...FRAME_FIELDS, ...Object.keys(warp.fields)];
  const columns = Object.keys(warp.columns ?? {});
  const table = { start: HEADER_WORDS + fields.length, stride: columns.length };
  const units = [
    ...FRAME_UNITS,
    ...Object.values(warp.fields),
    ...Object.values(warp.columns ?? {}),
  ];
  return [
    { name: `enter_${warp.name}`, fields, columns, units, table, outputs: warped },
    { name: `leave_${warp.name}`, fields, columns, units, table, outputs: leave },
  ];
}

export const KERNELS: readonly Kernel[] = [
  constantKernel,
  ...SHAPES.filter((shape) => !shape.kernel).map(shapeKernel),
  ...BLENDS.flatMap((blend) =>
    (blend.isSeamless ? [sharp] : SEAMS).map((seam) => blendKernel(blend, seam)),
  ),
  blendKernel(sum, sharp),
  ...MODIFIERS.flatMap((modifier) => {
    if (modifier.kind === 'copy') return [];
    if (modifier.kind === 'displacement') return [shapeKernel(patternOf(modifier))];
    return modifier.kind === 'warp' ? warpKernels(modifier) : [offsetKernel(modifier)];
  }),
];

const opcodes = new Map(KERNELS.map((kernel, opcode) => [kernel.name, opcode]));

export function opcodeOf(name: string): number {
  const opcode = opcodes.get(name);
  if (opcode === undefined) throw new Error(`no kernel is named ${name}`);
  return opcode;
}
