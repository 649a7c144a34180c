import type { Transform } from '../../shared/geometry/affine';
import type { Solid } from '../../shared/mesh/join';
import type { OpenWorld } from '../open-world';

export const UNITS = ['m', 'mm'] as const;
export const UP_AXES = ['y', 'z'] as const;

export interface Convention {
  readonly units: (typeof UNITS)[number];
  readonly up: (typeof UP_AXES)[number];
}

export interface Exported {
  readonly world: OpenWorld;
  /** By creation, for each that is placed. Palette entries name materials of the world. */
  readonly meshes: ReadonlyMap<string, { solid: Solid; palette: readonly (string | undefined)[] }>;
  /** From the world's metres and +Y up to the file's. Empty if they are the same. */
  readonly toFile: Transform;
}

export interface Encoded {
  readonly bytes: Uint8Array;
  /** As stored: a mesh that copies share counts once. */
  readonly triangles: number;
  /** Whether the triangles stay distinct in the file's float32. */
  readonly distinct: boolean;
}

export interface Format {
  readonly extension: string;
  readonly defaults: Convention;
  /** Refuses what would not fit in the format or in memory. */
  encode(exported: Exported): Encoded | Promise<Encoded>;
}
