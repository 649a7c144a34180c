/** The layout of the integer interpreter's memory, in bytes. Pages that are never touched cost nothing. */
import { LIMITS } from '../limits';
import { TRACE_WORDS } from './simd-memory';
import { HEAP_WORDS } from './table-heap';
import { REGISTERS } from './tape';

/**
 * An instruction is a record, which all tapes that hold it share, and a tape is a list of records'
 * addresses. A record has 64 bits for each word of the encoded instruction. These take the place of
 * its header, up to the tag.
 */
export const RECORD = {
  /** 32 bits each. */
  kernel: 0,
  /** How far the top of the stack moves before the kernel runs. */
  lift: 4,
  /** `ENTERS`, `LEAVES` or 0. */
  warp: 8,
  rows: 12,
  table: 16,
  /** A double: from its raw results to the metres that the pruner reckons in. */
  toMetres: 24,
  /** A raw double: the radius of a shape's ball, or a blend's width and tie. See `passing-over.ts`. */
  reach: 32,
} as const;

/** Added to a shape's address in a list, if it may be passed over with the blend after it. */
export const UNITED = 1;
export const SUBTRACTED = 2;

export const ENTERS = 1;
export const LEAVES = 2;

/** Four planes, and for a warped point the address of the point before it. */
export const REGISTER_BYTES = 40;
export const OUTER_POINT = 32;

/** The result's planes, as four doubles. */
export const ANSWER_START = REGISTERS * REGISTER_BYTES;
export const TRACE_START = ANSWER_START + 32;
export const HEAP_START = TRACE_START + 8 * TRACE_WORDS * LIMITS.instructions;

/** Records and lists. */
export const ARENA_START = HEAP_START + 4 * HEAP_WORDS;
export const ARENA_END = ARENA_START + 256 * 2 ** 20;
export const MEMORY_PAGES = Math.ceil(ARENA_END / 65536);
