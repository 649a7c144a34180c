/** What the library takes and gives. These are shipped, so they name nothing of Kiln's insides. */
import type { WorldDocument } from './generated/document';

/** `[x, y, z]`. Lengths are in metres, and +Y is up. */
export type Vector = readonly [number, number, number];

export interface WorldOptions {
  /** What the files that the world names are relative to, and must lie in. Default: the working folder. */
  readonly folder?: string;
  /** Other folders in which those files may lie. */
  readonly allow?: readonly string[];
  /** Bakes every creation at this cell, in metres, and not at its own. */
  readonly cell?: number;
  /** Default: one for each core, up to 16. */
  readonly threads?: number;
  /** The folder for stored meshes, or `false` for none. Default: the one that the editor uses. */
  readonly cache?: string | false;
}

/** A valid world, which never changes. It holds no process open, and needs no closing. */
export interface World {
  /** As it was written, with no defaults filled in. Each read gives a new copy, to change and make another world of. */
  readonly document: WorldDocument;
  /** The meshes of the creations that a visible placement shows. */
  bake(): Promise<Baked>;
  /** The placed solids at rest, to ask questions of. It needs no bake. */
  query(): Promise<Solids>;
  /** Writes a `.glb`, `.obj`, `.ply`, `.stl` or `.3mf` file, whole or not at all. */
  export(path: string, options?: ExportOptions): Promise<Exported>;
}

export interface Baked {
  readonly meshes: readonly Mesh[];
  /** Such as of features that are too thin for their cell. */
  readonly warnings: readonly string[];
}

/** One solid of a creation, in the creation's frame. Its arrays are the caller's to keep and change. */
export interface Mesh {
  readonly creation: string;
  /** The bake group's name. Missing for the creation's main solid. */
  readonly group: string | undefined;
  /** Three for each vertex. A crease has a vertex for each of its sides, at the same place. */
  readonly positions: Float32Array<ArrayBuffer>;
  /** Three for each vertex, of unit length. */
  readonly normals: Float32Array<ArrayBuffer>;
  /** Three for each triangle, counter-clockwise from outside. */
  readonly indices: Uint32Array<ArrayBuffer>;
  /** One for each vertex: an index into `palette`. */
  readonly materials: Uint16Array<ArrayBuffer>;
  /** Names of the world's materials. The first is the default material, and has none. */
  readonly palette: readonly (string | undefined)[];
}

/** The fixed-point evaluator: in steps of 1/65536 m, and the same on every machine. It reaches 25 km. */
export interface Solids {
  /** The field at a point, or nothing if no solid is within reach. */
  sample(point: Vector): Sample | undefined;
  /** The first surface that a ray meets, or that a sphere of `radius` touches, within `length`. */
  cast(
    origin: Vector,
    direction: Vector,
    options?: { readonly radius?: number; readonly length?: number },
  ): Hit | undefined;
  /** Whether any solid reaches into a sphere. */
  overlaps(centre: Vector, radius: number): boolean;
}

export interface Sample {
  /** Negative inside. */
  readonly distance: number;
  /** Whether a surface was confirmed that far away. If not, the distance is only the field's bound. */
  readonly exact: boolean;
  /** The way in which the distance grows. Its length is 1 where that is a true distance. */
  readonly gradient: Vector;
  /** The id of the nearest placement. */
  readonly placement: number;
  readonly material: string | undefined;
}

export interface Hit {
  /** The way travelled. */
  readonly distance: number;
  /** If not, the cast ran out of steps: the way is clear this far, and unknown beyond. */
  readonly exact: boolean;
  /** On the surface. */
  readonly position: Vector;
  readonly normal: Vector;
  /** Its id. */
  readonly placement: number;
  readonly material: string | undefined;
}

/** The flags of `kiln export`. What is left out is as the world's own `export` key has it. */
export type ExportOptions = Readonly<NonNullable<NonNullable<WorldDocument['export']>['glb']>> & {
  /** This creation alone, in its own frame. */
  readonly creation?: string;
  /** These placements and their children, by id or by name. */
  readonly select?: readonly (number | string)[];
};

export interface Exported {
  /** Every file that was written. The counts are of them all. */
  readonly files: readonly string[];
  readonly bytes: number;
  readonly triangles: number;
  /** In metres: the most by which simplifying moved a surface. */
  readonly error: number;
  readonly warnings: readonly string[];
}
