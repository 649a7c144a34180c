/** A flat list of instructions in postfix order, and its encoding, which every evaluator reads. */
import type { Affine } from '../geometry/affine';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import {
  type BlendDefinition,
  type Joint,
  NO_TAG,
  type Numbers,
  type OffsetDefinition,
  type Piece,
} from './definition';
import { HEADER, HEADER_WORDS, opcodeOf } from './kernels';
import type { CopyNode, ShapeNode, WarpNode } from './program';
import type { TableHeap } from './table-heap';

/** Where a node stands, seen from the nearest warp around it, or else from the creation. */
export interface Frame {
  readonly affine: Affine;
  /** The product of all the smallest scale factors above the node, warps or not. */
  readonly scale: number;
}

/** Where a frame's `scale` lies in an instruction's data. */
export const SCALE_WORD = 12;

/** A distance that no real one reaches, and that float32 can still add to and square. */
export const FAR = 1e18;

interface Details {
  shape: ShapeNode;
  constant: { readonly material: number };
  blend: { readonly definition: BlendDefinition } & Joint;
  offset: { readonly definition: OffsetDefinition; readonly fields: Numbers };
  enter: { readonly node: WarpNode; readonly frame: Frame };
  leave: Details['enter'];
  /** Copies too many to list yet. Only the pruner can take a tape that holds one. */
  pending: { readonly node: CopyNode; readonly frame: Frame };
}

interface Of<Kind extends keyof Details> {
  readonly kind: Kind;
  readonly opcode: number;
  /** The words after the header. */
  readonly data: readonly number[];
  readonly rows: number;
  readonly detail: Details[Kind];
  /** Of a shape. */
  readonly piece: Piece | undefined;
}

export type Instruction = { [Kind in keyof Details]: Of<Kind> }[keyof Details];
export type Tape = readonly Instruction[];

/** Every instruction is made here, so all have one layout and loops over them stay fast. */
export function instruction<Kind extends keyof Details>(
  kind: Kind,
  kernel: string,
  data: readonly number[],
  detail: Details[Kind],
  rows = 0,
  piece?: Piece,
): Instruction {
  // V8 keeps an array that began with a fraction unboxed, and encoding is then several times faster.
  const words = new Array<number>(data.length).fill(0.5);
  for (let i = 0; i < data.length; i++) words[i] = data[i];
  return { kind, opcode: opcodeOf(kernel), data: words, rows, detail, piece } as Instruction;
}

export function constant(distance: number, material = NO_TAG): Instruction {
  return instruction('constant', 'constant', [distance], { material });
}

/** Register 0 holds the points that were asked for, and register 1 ends up with the answers. */
export const RESULT_REGISTER = 1;

/** Each scope and each modifier can keep one register waiting. */
export const REGISTERS = (LIMITS.scopeDepth + 1) * (LIMITS.modifiersPerNode + 1) + 4;

/** What the `tags` mode answers: an index into the program's `palette`, or into its `sources`. */
export type TagKind = 'material' | 'source';

export function tooManyInstructions(): Refusal {
  return new Refusal(
    `too many shapes and copies overlap in one place (the limit is ${LIMITS.instructions / 2}). ` +
      'Lower a count, space the copies out, or split the creation.',
  );
}

export function wordsOf(tape: Tape): number {
  return tape.reduce((total, { data }) => total + HEADER_WORDS + data.length, 0);
}

/** Those that lie in a heap, with repeats. */
export function tablesOf(tape: Tape): Float32Array[] {
  return tape.flatMap((step) => step.piece?.stored ?? []);
}

/**
 * Writes the tape's words, and returns how many. With the heap, they hold all that its evaluation
 * depends on.
 * @param heap Is given the tape's stored tables, if it has any.
 */
export function encode(
  tape: Tape,
  tags: TagKind,
  words: Float32Array | Float64Array,
  heap?: TableHeap,
): number {
  let hasTables = false;
  const pointRegisters = [0];
  let top = 0;
  let at = 0;
  for (const step of tape) {
    const { kind, data } = step;
    if (at + HEADER_WORDS + data.length > words.length) throw tooManyInstructions();
    top += liftOf(step);
    if (kind === 'leave') pointRegisters.pop();

    words[at + HEADER.opcode] = step.opcode;
    words[at + HEADER.words] = HEADER_WORDS + data.length;
    words[at + HEADER.point] = pointRegisters[pointRegisters.length - 1];
    words[at + HEADER.first] = top;
    words[at + HEADER.rows] = step.rows;
    words[at + HEADER.tag] = tagOf(step, tags);
    at += HEADER_WORDS;
    for (let i = 0; i < data.length; i++) words[at++] = data[i];
    if (step.piece?.stored) {
      if (!hasTables) heap!.hold(tablesOf(tape));
      hasTables = true;
      words[at - 1] = heap!.addressOf(step.piece.stored);
    }

    if (kind === 'enter') pointRegisters.push(top);
  }
  return at;
}

/** How many registers higher its result lies than that of the instruction before it. */
export function liftOf({ kind }: Instruction): number {
  return kind === 'blend' || kind === 'leave' ? -1 : kind === 'offset' ? 0 : 1;
}

export function tagOf(step: Instruction, tags: TagKind): number {
  if (step.kind === 'shape') return tags === 'material' ? step.detail.material : step.detail.source;
  return step.kind === 'constant' && tags === 'material' ? step.detail.material : NO_TAG;
}

function sameInstruction(a: Instruction, b: Instruction): boolean {
  if (a === b) return true;
  if (a.kind === 'pending' || b.kind === 'pending') {
    const same = a.kind === 'pending' && b.kind === 'pending' && a.detail.node === b.detail.node;
    return same && JSON.stringify(a.detail.frame) === JSON.stringify(b.detail.frame);
  }
  return (
    a.opcode === b.opcode &&
    a.piece?.stored === b.piece?.stored &&
    tagOf(a, 'material') === tagOf(b, 'material') &&
    a.data.length === b.data.length &&
    a.data.every((word, i) => Object.is(word, b.data[i]))
  );
}

/** If so, they give the same bits and materials everywhere. */
export function sameTape(a: Tape, b: Tape): boolean {
  return a.length === b.length && a.every((step, i) => sameInstruction(step, b[i]));
}
