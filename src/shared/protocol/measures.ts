/** What a view measures of its frames, and what it knows of its scene. */
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';

export type Counters = Readonly<Record<string, number>>;

export interface PassReading {
  /** Its parts are joined by `/`, and the first names its node: `view`, `shadow`, or a view within the view. */
  readonly label: string;
  readonly counters: Counters;
  /** Those that it writes. */
  readonly textures: readonly string[];
  /** With timing on: in milliseconds on the GPU's clock, from the frame's first timestamp. */
  readonly span?: readonly [start: number, end: number];
}

export interface FrameReading {
  /** In the order in which they ran. */
  readonly passes: readonly PassReading[];
  /** With timing on: its first timestamp, in milliseconds on the GPU's clock. */
  readonly began?: number;
  /** Whether it drew the scene, and not only the outlines over it. */
  readonly shaded: boolean;
  readonly drewShadow: boolean;
  /** Declared, but nothing used their results. */
  readonly dropped: readonly string[];
  /** Since the frame before: the scene's records, meshes and tables, and this frame's uniforms. */
  readonly uploadedBytes: number;
  /** GPU memory, by what holds it. */
  readonly bytes: Counters;
  /** Milliseconds of this thread, by phase. */
  readonly cpu: Readonly<Record<'declare' | 'encode' | 'submit' | 'read', number>>;
  /** Milliseconds from its submission until its counts were read. */
  readonly waitMs: number;
  /** Whether a list was too short, so that triangles are missing. */
  readonly overflowed: boolean;
}

/** What one change to the scene's records sent to the GPU. */
export interface UploadCost {
  readonly writeCount: number;
  readonly uploadedByteLength: number;
  /** Records that changed their slot. */
  readonly moves: number;
}

export interface SceneFacts {
  readonly capacity: number;
  readonly recordCount: number;
  readonly activeCount: number;
  readonly outputByteLength: number;
  readonly groups: readonly {
    readonly id: number;
    readonly creation: string;
    readonly records: number;
  }[];
  readonly lastUpload: UploadCost | undefined;
}

export interface RecordFacts {
  readonly id: number;
  readonly slot: number;
  readonly byteOffset: number;
  /** The record's 32 words. */
  readonly words: readonly number[];
  readonly creation: string;
  readonly groupId: number;
  readonly geometryId: number;
  readonly commandSlot: number | null;
  /** In the creation's frame. */
  readonly bounds: Box;
  readonly position: Vector;
}

/** The surface under a pixel. */
export interface Hit {
  /** The placement's. */
  readonly id: number;
  readonly creation: string;
  /** The bake group, unless it is the creation's main solid. */
  readonly group?: string;
  /** In the world. */
  readonly position: Vector;
  readonly normal: Vector;
  /** Along the ray, in metres. */
  readonly distance: number;
  readonly material: string | null;
  readonly level: number;
  /** In the creation's metres: how far that level may lie from level 0 there. */
  readonly error: number;
  /** Its place in its level's triangles, and its corners in the creation's frame. */
  readonly triangle: number;
  readonly corners: readonly Vector[];
}

export function nodeOf({ label }: Pick<PassReading, 'label'>): string {
  return label.split('/')[0];
}

export function sumCounters(passes: readonly PassReading[]): Counters {
  const sums: Record<string, number> = {};
  for (const { counters } of passes)
    for (const [name, count] of Object.entries(counters)) sums[name] = (sums[name] ?? 0) + count;
  return sums;
}

/** From the first timestamp to the last. Nothing without timing. */
export function gpuMsOf({ passes }: FrameReading): number | undefined {
  const ends = passes.flatMap(({ span }) => span?.[1] ?? []);
  return ends.length > 0 ? Math.max(...ends) : undefined;
}

export function cpuMsOf({ cpu }: FrameReading): number {
  return cpu.declare + cpu.encode + cpu.submit + cpu.read;
}

/** The value below which this share of them lies. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[
    Math.min(Math.floor(share * values.length), values.length - 1)
  ];
}
