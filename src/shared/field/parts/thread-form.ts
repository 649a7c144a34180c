/** A screw thread's measures, in a plane through its axis. Lengths are metres. */
import { tan } from '../../geometry/portable';
import type { Corner, Loop } from './profile';

export const THREAD_ENDS = ['both', 'top', 'bottom', 'none'] as const;

export interface Thread {
  readonly radius: number;
  readonly height: number;
  readonly pitch: number;
  readonly starts: number;
  readonly angle: number;
  readonly depth?: number;
  readonly clearance?: number;
  readonly chamfer: (typeof THREAD_ENDS)[number];
}

export interface ThreadForm {
  /** The radius at the bottom of the groove. */
  readonly root: number;
  /** Along the axis: half of the crest's flat, and the whole of a flank. */
  readonly halfCrest: number;
  readonly flank: number;
  /** Whether the bottom and the top are chamfered. */
  readonly chamfers: readonly [bottom: boolean, top: boolean];
  /** The radius at a chamfered end. */
  readonly mouth: number;
  /** [r, y] of the smooth rod that holds it all. */
  readonly envelope: Loop;
}

/** As a share of the pitch: 5/8 of the height of ISO 68-1's triangle. */
const ISO_DEPTH = (5 * Math.sqrt(3)) / 16;

/** As a share of the radius, so that a core is left. */
const DEEPEST = 0.75;

/** As a share of the pitch: a chamfer passes the thread by this, and so leaves no feather edge. */
const OVERRUN = 1 / 8;

export function threadForm(thread: Thread): ThreadForm {
  const { radius, height, pitch, angle, clearance, chamfer } = thread;
  const slope = tan((angle * Math.PI) / 360);
  const depth = Math.min(thread.depth ?? ISO_DEPTH * pitch, pitch / (2 * slope), DEEPEST * radius);
  const flank = depth * slope;
  // As in the ISO profile, the root's flat is twice as wide as the crest's.
  const halfCrest = (pitch - 2 * flank) / 6;

  const crest = radius + (clearance ?? 0);
  const wanted = clearance === undefined ? -(depth + OVERRUN * pitch) : OVERRUN * pitch;
  const change = Math.sign(wanted) * Math.min(Math.abs(wanted), height / 3, 0.9 * radius);
  const chamfers = [
    chamfer === 'both' || chamfer === 'bottom',
    chamfer === 'both' || chamfer === 'top',
  ] as const;
  const [bottom, top] = chamfers.map((isCut, i): Corner[] => {
    const [side, by] = [2 * i - 1, isCut ? change : 0];
    return [
      [crest, side * (height / 2 - Math.abs(by))],
      [crest + by, (side * height) / 2],
      [0, (side * height) / 2],
    ];
  });
  const envelope = [...bottom.reverse(), ...top];
  return { root: radius - depth, halfCrest, flank, chamfers, mouth: crest + change, envelope };
}
