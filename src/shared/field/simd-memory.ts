/** The layout of the SIMD interpreter's memory, in bytes. Pages that are never touched cost nothing. */
import { LIMITS } from '../limits';
import { HEAP_WORDS } from './table-heap';
import { REGISTERS } from './tape';

/** The most points in one run. */
export const BATCH = 4096;

/** Padded, or the same point of every plane would compete for one set of the processor's cache. */
export const PLANE_BYTES = 4 * BATCH + 320;
export const REGISTER_BYTES = 4 * PLANE_BYTES;

export const TAPE_START = REGISTERS * REGISTER_BYTES;
export const TAPE_WORDS = 2 ** 23;

/** A traced run keeps the first three planes that each instruction wrote, for this many points. */
export const TRACED_POINTS = 8;
export const TRACE_WORDS = 3 * TRACED_POINTS;
export const TRACE_START = TAPE_START + 4 * TAPE_WORDS;

export const HEAP_START = TRACE_START + 4 * TRACE_WORDS * LIMITS.instructions;

/** The rest is for a module that calls the interpreter directly. */
export const GUEST_START = HEAP_START + 4 * HEAP_WORDS;
const GUEST_BYTES = 96 * 2 ** 20;

export const MEMORY_PAGES = Math.ceil((GUEST_START + GUEST_BYTES) / 65536);
