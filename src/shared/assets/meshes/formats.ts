/** The mesh files that Kiln reads. Nothing here loads a reader. */
export const MESH_UNITS = ['m', 'cm', 'mm', 'in'] as const;
export const MESH_UP_AXES = ['y', 'z'] as const;

export interface MeshConvention {
  readonly units: (typeof MESH_UNITS)[number];
  readonly up: (typeof MESH_UP_AXES)[number];
}

/** By extension. They are the export's defaults too. */
export const MESH_FORMATS = {
  stl: { units: 'mm', up: 'z' },
  obj: { units: 'm', up: 'y' },
  glb: { units: 'm', up: 'y' },
} as const satisfies Record<string, MeshConvention>;

export type MeshFormat = keyof typeof MESH_FORMATS;
