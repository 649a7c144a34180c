/** How a world is exported. The file keeps settings for each format, and a command may override them. */
import { z } from 'zod';

import { MESH_FORMATS } from '../assets/meshes/formats';
import { choice, size } from '../field/parameters';
import { LIMITS } from '../limits';
import { keyed } from './schema-parts';

export const UNITS = ['m', 'mm'] as const;
export const UP_AXES = ['y', 'z'] as const;
export const UV_USES = ['none', 'texture', 'lightmap'] as const;
export const PRESETS = ['none', 'godot'] as const;

/** Each has half the triangles of the last, so no mesh has more. */
export const MOST_EXPORTED_LEVELS = 24;

export const TEXTURE_SIZES = [64, 128, 256, 512, 1024, 2048, 4096, 8192] as const;
export const DEFAULT_TEXTURE_SIZE = 2048;

/** In texels to the metre: one to a micron. */
export const GREATEST_TEXEL_DENSITY = 1e6;

export interface Convention {
  readonly units: (typeof UNITS)[number];
  readonly up: (typeof UP_AXES)[number];
}

/** By the format's extension. */
export const CONVENTIONS = {
  glb: MESH_FORMATS.glb,
  obj: MESH_FORMATS.obj,
  ply: { units: 'm', up: 'y' },
  stl: MESH_FORMATS.stl,
  '3mf': MESH_FORMATS.stl,
} as const satisfies Record<string, Convention>;

export type FormatName = keyof typeof CONVENTIONS;
export const FORMAT_NAMES = Object.keys(CONVENTIONS) as FormatName[];

const flag = (description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().describe(description);

const common = {
  units: choice(UNITS).optional().describe('Default `mm` for STL and 3MF, and otherwise `m`.'),
  up: choice(UP_AXES).optional().describe('Default `z` for STL and 3MF, and otherwise `y`.'),
  error: size.optional().describe('Simplifies, and strays no farther than this from the bake.'),
  triangles: z
    .int()
    .min(4)
    .max(LIMITS.triangles)
    .optional()
    .describe('Simplifies until a file has no more, or until `error` is reached.'),
  lod: z.int().min(0).max(255).optional().describe("Simplifies to the size of the view's level."),
  raw: flag('Writes the lattice as it is baked: no merging, and paint by whole cells.'),
  fuse: flag('Bakes overlapping placements into one solid.'),
  each: flag('Writes a file for each creation.'),
};

const uvs = choice(UV_USES)
  .optional()
  .describe('GLB and OBJ. `lightmap`, for GLB alone, adds a second set with wider margins.');

export const exportKeys = {
  ...common,
  uvs,
  levels: z
    .int()
    .min(0)
    .max(MOST_EXPORTED_LEVELS)
    .optional()
    .describe('GLB. Adds up to this many levels of detail, each with half the triangles.'),
  textures: flag('GLB. `false` bakes no textures, and gives each material its plain numbers.'),
  texelDensity: z.number().min(0).max(GREATEST_TEXEL_DENSITY).optional().meta({
    unit: 'texels/m',
    description: 'GLB. Of baked textures. The default, 0, chooses one for each solid.',
  }),
  textureSize: z
    .literal(TEXTURE_SIZES, `must be one of ${TEXTURE_SIZES.join(', ')}`)
    .optional()
    .describe(`GLB. The longest side of a baked texture. Default ${DEFAULT_TEXTURE_SIZE}.`),
  lights: flag('GLB. `false` leaves the lights out.'),
  cameras: flag('GLB. `false` leaves the cameras out.'),
  motion: flag('GLB. `false` writes all at rest, with no animation, slots or skins.'),
  preset: choice(PRESETS)
    .optional()
    .describe('GLB. `godot` adds collision, and scales light to its energies.'),
};

export type ExportSettings = z.output<z.ZodObject<typeof exportKeys>>;

/** They say in different ways how fine the mesh is. Only `error` and `triangles` go together. */
const DETAIL_KEYS = ['error', 'triangles', 'lod', 'raw'] as const;

/** Why these settings make no sense for a format, if they do not. */
export function faultOfSettings(format: FormatName, settings: ExportSettings): string | undefined {
  const { error, triangles, lod, raw, uvs = 'none', levels, lights, cameras } = settings;
  if ([error ?? triangles, lod, raw].filter(Boolean).length > 1)
    return 'choose one way to set the detail: "error" and "triangles", or "lod", or "raw"';
  const isGodot = settings.preset === 'godot';
  if (isGodot && format === 'glb') {
    if (settings.units === 'mm' || settings.up === 'z')
      return 'Godot takes metres with Y up, so its preset allows no other "units" or "up"';
    if (levels) return 'Godot makes its own levels of detail, so its preset allows no "levels"';
  }
  const lacking = Object.entries({
    UVs: uvs !== 'none' && format !== 'obj',
    'lightmap UVs': uvs === 'lightmap',
    'levels of detail': levels,
    textures: settings.textures || settings.texelDensity || settings.textureSize,
    lights,
    cameras,
    animations: settings.motion,
    'collision shapes for Godot': isGodot,
  }).find(([, isAsked]) => isAsked && format !== 'glb');
  return lacking && `${format.toUpperCase()} holds no ${lacking[0]}. Export a .glb for those`;
}

function settingsOf(format: FormatName): z.ZodOptional<z.ZodType<ExportSettings>> {
  return keyed(format === 'glb' ? exportKeys : format === 'obj' ? { ...common, uvs } : common)
    .superRefine((settings, context) => {
      const message = faultOfSettings(format, settings);
      if (message) context.addIssue({ code: 'custom', message });
    })
    .optional();
}

export const exportSchema = keyed({
  format: choice(FORMAT_NAMES).optional().describe('The one that the export dialog opens on.'),
  glb: settingsOf('glb'),
  obj: settingsOf('obj'),
  ply: settingsOf('ply'),
  stl: settingsOf('stl'),
  '3mf': settingsOf('3mf'),
});

export type RememberedExports = z.output<typeof exportSchema>;

/** Whatever is given takes the place of what is remembered. Any word on detail replaces all of it. */
export function overridden(remembered: ExportSettings, given: ExportSettings): ExportSettings {
  const detail: readonly string[] = DETAIL_KEYS;
  const setsDetail = DETAIL_KEYS.some((key) => given[key] !== undefined);
  return Object.fromEntries([
    ...Object.entries(remembered).filter(([key]) => !setsDetail || !detail.includes(key)),
    ...Object.entries(given).filter(([key, value]) => key in exportKeys && value !== undefined),
  ]);
}

/** What a world's `export` becomes after one with these settings. Defaults are left out. */
export function remembering(
  remembered: RememberedExports | undefined,
  format: FormatName,
  settings: ExportSettings,
): RememberedExports {
  const defaults: ExportSettings = {
    ...CONVENTIONS[format],
    ...{ lod: 0, raw: false, fuse: false, each: false, uvs: 'none', levels: 0 },
    ...{ lights: format === 'glb', cameras: format === 'glb', textures: format === 'glb' },
    ...{
      texelDensity: 0,
      textureSize: DEFAULT_TEXTURE_SIZE,
      motion: format === 'glb',
      preset: 'none',
    },
  };
  const own = Object.entries(settings).filter(
    ([key, value]) => value !== undefined && value !== defaults[key as keyof ExportSettings],
  );
  return { ...remembered, format, [format]: own.length > 0 ? Object.fromEntries(own) : undefined };
}
