/** The export dialog's state, from the settings that a world remembers and back to a command's options. */
import {
  type Convention,
  CONVENTIONS,
  DEFAULT_TEXTURE_SIZE,
  type ExportSettings,
  type FormatName,
  type RememberedExports,
} from '../../../shared/document/export-schema';

export type Detail = 'full' | 'error' | 'triangles' | 'lod' | 'raw';

export type Contents = 'world' | 'selection' | 'each' | { readonly creation: string };

export interface Choices
  extends
    Convention,
    Required<Pick<ExportSettings, 'fuse' | 'uvs' | 'levels' | 'lights' | 'cameras'>>,
    Required<
      Pick<ExportSettings, 'textures' | 'texelDensity' | 'textureSize' | 'motion' | 'preset'>
    > {
  readonly format: FormatName;
  readonly contents: Contents;
  readonly detail: Detail;
  /** Each is missing until it is remembered or typed. */
  readonly error: number | undefined;
  readonly triangles: number | undefined;
  readonly lod: number;
}

export function choicesFor(remembered: RememberedExports, format: FormatName): Choices {
  const settings = remembered[format] ?? {};
  const { units, up } = { ...CONVENTIONS[format], ...settings };
  const { error, triangles, lod, each, fuse = false, uvs = 'none', levels = 0 } = settings;
  const { lights = true, cameras = true, motion = true, preset = 'none' } = settings;
  const { textures = true, texelDensity = 0, textureSize = DEFAULT_TEXTURE_SIZE } = settings;
  const detail = (['triangles', 'error', 'lod', 'raw'] as const).find((key) => settings[key]);
  return {
    ...{ format, units, up, fuse, uvs, levels, lights, cameras, error, triangles },
    ...{ textures, texelDensity, textureSize, motion, preset },
    contents: each ? 'each' : 'world',
    detail: detail ?? 'full',
    lod: lod || 1,
  };
}

/** They say everything, so that nothing that the world remembers comes in unseen. */
export function optionsOf(choices: Choices): Record<string, unknown> {
  const { format, contents, detail, units, up, fuse, uvs, levels, lights, cameras } = choices;
  const { textures, texelDensity, textureSize, motion, preset } = choices;
  return {
    ...(typeof contents === 'object' ? contents : { each: contents === 'each' }),
    ...(contents === 'selection' && { select: true }),
    ...{ units, up, fuse },
    ...(detail === 'full' ? { lod: 0 } : { [detail]: detail === 'raw' || choices[detail] }),
    ...(format === 'obj' && { uvs }),
    ...(format === 'glb' && { uvs, levels, lights, cameras, textures, texelDensity, textureSize }),
    ...(format === 'glb' && { motion, preset }),
    ...(preset === 'godot' && { ...CONVENTIONS.glb, levels: 0 }),
    remember: true,
  };
}
