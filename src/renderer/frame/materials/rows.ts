/** A material in the terms of the shaders' `MaterialRow`. */
import { linearColor, tinted } from '../../../shared/document/color';
import { type Texture, textureSchema } from '../../../shared/document/look/texture';
import { type Variation, variationSchema } from '../../../shared/document/look/variation';
import type { Material } from '../../../shared/document/schema';
import { affineOf, compose, inverseTurn, toMatrix } from '../../../shared/geometry/affine';
import { randomFrom } from '../../../shared/geometry/scramble';
import { clamp, ORIGIN, perAxis } from '../../../shared/geometry/vector';
import { MATERIAL_LIMITS } from '../../../shared/limits';
import { PATTERN_NAMES, type PatternDefaults, PATTERNS } from '../../../shared/materials/patterns';
import type { Slider } from '../../../shared/protocol/materials';

/** What a device holds of the files that a material names. */
export interface Supplied {
  readonly batch: number;
  /** A bit for each of `MAP_KEYS`. */
  readonly maps: number;
  readonly mapMean: number;
  readonly sliders: readonly Slider[];
}

const NO_TEXTURE = textureSchema.parse({});
const NO_VARIATION = variationSchema.parse({ pattern: 'none' });

/** In sizes: how far a seed moves a pattern. Float32 keeps its detail there. */
const SEED_REACH = 64;

function ofTexture({ size, offset, sharpness, bump, normalGreen }: Texture): object {
  return {
    mapDensity: 1 / size,
    mapOffset: offset.map((metres) => metres / size),
    mapSlope: [bump, normalGreen === 'up' ? bump : -bump],
    sharpness,
  };
}

function ofVariation(variation: Variation, plainRoughness: number): object {
  const usual: PatternDefaults = PATTERNS[variation.pattern];
  const { size = usual.size, color = usual.second, stretch, rotation, roughness } = variation;
  const { joint = size * (usual.joint ?? 0), amount, variety, bump, copies, seed } = variation;
  const random = randomFrom(seed);
  return {
    pattern: PATTERN_NAMES.indexOf(variation.pattern),
    toPattern: toMatrix(
      compose(affineOf({ scale: 1 / size }), inverseTurn(affineOf({ rotation }))),
    ),
    // Pieces in rows are stretched, and their joints are not.
    stretch: usual.piece ? [1, 1, 1] : stretch,
    piece: usual.piece?.map((side, i) => side * stretch[i]) ?? [1, 1],
    joint: Math.min(joint / size, 0.5),
    second: typeof color === 'string' ? linearColor(color) : ORIGIN,
    secondShade: typeof color === 'string' ? 0 : color,
    secondRoughness: (roughness ?? Math.min(plainRoughness + usual.rougher, 1)) - plainRoughness,
    seed: seed === 0 ? ORIGIN : perAxis(() => SEED_REACH * (random() - 0.5)),
    ...{ amount, variety, bump, copies },
  };
}

export function rowOf(material: Material, { sliders, ...supplied }: Supplied): object {
  const { color, roughness, metallic, specular, emission, texture, variation, shader } = material;
  const given = new Map(Object.entries(shader?.sliders ?? {}));
  const values = new Float32Array(MATERIAL_LIMITS.sliders);
  values.set(
    sliders.map((each) => clamp(given.get(each.name) ?? each.default, each.min, each.max)),
  );
  return {
    ...{ roughness, metallic, specular },
    color: linearColor(color),
    emission: tinted(color, emission),
    mapNits: emission,
    ...supplied,
    ...ofTexture(texture ?? NO_TEXTURE),
    ...ofVariation(variation ?? NO_VARIATION, roughness),
    sliders: values,
  };
}
