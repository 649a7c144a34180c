/** A material as bounced light meets it: with its images and its pattern averaged. Its own shader is left out. */
import { linearColor, tinted } from '../../../shared/document/color';
import type { Variation } from '../../../shared/document/look/variation';
import type { Material } from '../../../shared/document/schema';
import { perAxis, scaled, type Vector } from '../../../shared/geometry/vector';
import { type PatternDefaults, PATTERNS } from '../../../shared/materials/patterns';

/** The shaders' `Material`. */
export interface MeanMaterial extends Pick<Material, 'roughness' | 'metallic' | 'specular'> {
  readonly color: Vector;
  readonly emission: Vector;
}

/** An image's mean, linear, with its colour multiplied by its alpha. */
export type MeanTexel = readonly [number, number, number, number];

function patterned(color: Vector, { pattern, amount, color: given }: Variation): Vector {
  const usual: PatternDefaults = PATTERNS[pattern];
  const other = given ?? usual.second;
  const second = typeof other === 'string' ? linearColor(other) : scaled(color, other);
  return perAxis((i) => color[i] + amount * usual.covers * (second[i] - color[i]));
}

export function meanOf(
  material: Material,
  images: Readonly<Partial<Record<string, MeanTexel>>>,
): MeanMaterial {
  const { specular, variation } = material;
  const [plain, { color: image, emission: glow }] = [linearColor(material.color), images];
  const color = image ? perAxis((i) => image[i] + (1 - image[3]) * plain[i]) : plain;
  return {
    color: variation ? patterned(color, variation) : color,
    emission: glow
      ? perAxis((i) => material.emission * glow[i])
      : tinted(material.color, material.emission),
    roughness: images.roughness?.[1] ?? material.roughness,
    metallic: images.metallic?.[2] ?? material.metallic,
    specular,
  };
}
