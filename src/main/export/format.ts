import type { Skin as Bending } from '../../shared/document/bake-groups';
import type { Convention, ExportSettings } from '../../shared/document/export-schema';
import type { Palette } from '../../shared/document/palette';
import type { Transform } from '../../shared/geometry/affine';
import type { Solid } from '../../shared/mesh/join';
import type { FileContent } from '../files';
import type { Stage } from './stage';
import type { Skin } from './textures/skin';

/** One level of detail of a body. */
export interface Level {
  readonly solid: Solid;
  /** In the world's metres: how far it and the baked mesh lie from each other. */
  readonly error: number;
  /** Two numbers for each vertex, in each set. V runs down, as in glTF. */
  readonly uvs?: readonly Float32Array<ArrayBuffer>[];
  /** Its baked materials, if it has any. */
  readonly skin?: Skin;
}

/** Triangles for collision, in the creation's frame. */
export interface Hull {
  readonly points: Float32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
}

/** One solid of a creation, ready to be written. */
export interface Body {
  /** Missing for the creation's main solid. */
  readonly group: string | undefined;
  /** The motion slot that it rides. */
  readonly slot?: string;
  /** If it is a skin, and the file has motion. */
  readonly bending?: Bending;
  /** If the file has collision, and it stops things. */
  readonly hull?: Hull;
  readonly palette: Palette;
  /** An unbaked mesh is seen from both sides. */
  readonly isTwoSided: boolean;
  readonly isGlass: boolean;
  /** In the world's metres: the diagonal of its box, at its largest copy's scale. */
  readonly size: number;
  /** That of its largest copy. */
  readonly scale: number;
  /** In the creation's metres. */
  readonly cell: number;
  /** The finest comes first. */
  readonly levels: readonly Level[];
}

export interface Exported extends Convention, Pick<ExportSettings, 'preset'> {
  readonly output: string;
  readonly stage: Stage;
  /** By creation, for each that is on the stage. */
  readonly bodies: ReadonlyMap<string, readonly Body[]>;
  /** From the world's metres and +Y up to the file's. Empty if they are the same. */
  readonly toFile: Transform;
  /** Without it, all is written at rest. */
  readonly moves: boolean;
}

export interface Encoded {
  /** The output, and then any that go with it. */
  readonly files: readonly FileContent[];
  /** As stored, at the finest level: a mesh that copies share counts once. */
  readonly triangles: number;
  /** Whether the triangles stay distinct in the file's float32. */
  readonly distinct: boolean;
  readonly warnings?: readonly string[];
}

export interface Format {
  /** Whether copies share a mesh. Otherwise each is written out. */
  readonly sharesMeshes: boolean;
  /** Whether it can be seen through. If not, glass is fused with the rest. */
  readonly hasGlass?: boolean;
  readonly hasMotion?: boolean;
  /** Refuses what would not fit in the format or in memory. */
  encode(exported: Exported): Encoded | Promise<Encoded>;
}

export function transformFor({ units, up }: Convention): Transform {
  return { ...(units === 'mm' && { scale: 1000 }), ...(up === 'z' && { rotation: [90, 0, 0] }) };
}
