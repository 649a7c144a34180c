/** What each pattern is like when a material says nothing more of it. The shaders number them in this order. */

export interface PatternDefaults {
  /** In metres. */
  readonly size: number;
  /** The second colour, or the share of the first that it is. */
  readonly second: string | number;
  /** About how much of a surface has that colour. */
  readonly covers: number;
  /** Added to the roughness where the second colour is. */
  readonly rougher: number;
  /** The length and the height of a piece, and the width of a joint, in sizes. */
  readonly piece?: readonly [number, number];
  readonly joint?: number;
}

const MORTAR = '#b5ada0';

/** Those with pieces come last, from `bricks` on. */
export const PATTERNS = {
  none: { size: 1, second: 1, covers: 0, rougher: 0 },
  mottle: { size: 0.5, second: 0.5, covers: 0.43, rougher: 0.15 },
  speckle: { size: 0.008, second: 0.12, covers: 0.15, rougher: -0.1 },
  wood: { size: 0.012, second: 0.32, covers: 0.29, rougher: 0.1 },
  marble: { size: 0.4, second: 0.12, covers: 0.12, rougher: 0.08 },
  bricks: {
    size: 0.24,
    second: MORTAR,
    covers: 0.16,
    rougher: 0.4,
    piece: [1, 1 / 3],
    joint: 0.042,
  },
  tiles: { size: 0.3, second: MORTAR, covers: 0.04, rougher: 0.7, piece: [1, 1], joint: 0.02 },
  planks: { size: 0.14, second: 0.32, covers: 0.25, rougher: 0.1, piece: [11, 1], joint: 0.02 },
  cells: { size: 0.25, second: 0.22, covers: 0.12, rougher: 0.4, joint: 0.05 },
} as const satisfies Record<string, PatternDefaults>;

export type Pattern = keyof typeof PATTERNS;

export const PATTERN_NAMES = Object.keys(PATTERNS) as Pattern[];
