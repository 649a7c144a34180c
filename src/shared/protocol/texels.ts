/** What the host asks of whoever holds a GPU, so that an export's textures come from the view's own shaders. */
import type { Material } from '../document/schema';
import type { Affine } from '../geometry/affine';
import type { MaterialApi } from './materials';
import type { ShaderSet } from './shaders';

/** Below `shaders/`. */
export const TEXEL_PROGRAM = 'materials/texels.wgsl';

/**
 * The floats that describe a triangle, in the mesh's frame. `origin` is its first corner in texels,
 * `weights` takes an offset from there to the other corners' weights, and `across` and `down` step
 * one texel along it. Each corner has a normal and a tangent.
 */
export const FACET = {
  position: 0,
  across: 3,
  down: 6,
  origin: 9,
  weights: 11,
  normals: 15,
  tangents: 24,
} as const;
export const FACET_FLOATS = 33;

/**
 * What is made of a texel, a word each. `color` and `hue` are sRGB bytes. `finish` has bytes for
 * roughness, metalness and specular after an unused one, and `normal` is in tangent space, both as in glTF.
 * `nits` is a float: the emission's greatest channel, by which `hue` is multiplied.
 */
export const PLANES = ['color', 'finish', 'normal', 'hue', 'nits'] as const;
export type Plane = (typeof PLANES)[number];

export interface TexelBatch {
  /** `FACET_FLOATS` for each. */
  readonly facets: Float32Array;
  /** Two words for each: its facet, and its column with its row in the upper half. */
  readonly texels: Uint32Array;
}

/** A material on one placement. */
export interface Wearer {
  readonly material: Material;
  readonly id: number;
  /** The placement's own. */
  readonly color?: string;
  /** From the creation's frame to the mesh's, if the placement was fused with others. */
  readonly toMesh?: Affine;
}

export interface PainterApi {
  /** Takes a new device, for `TEXEL_PROGRAM`. It comes first. */
  openPainter(shaders: ShaderSet): Promise<{ isSoftware: boolean }>;
  addPainterImage: MaterialApi['addMaterialImage'];
  addPainterShader: MaterialApi['addMaterialShader'];
  keepPainterFiles: MaterialApi['keepMaterialFiles'];
  /** A word for each texel, in each of `PLANES` in turn. The material's files must have been added. */
  paintTexels(wearer: Wearer, batch: TexelBatch): Promise<Uint32Array>;
  closePainter(): void;
}
