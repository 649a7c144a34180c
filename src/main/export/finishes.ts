import { DEFAULT_MATERIAL, type Material } from '../../shared/document/schema';
import { mapsOf } from '../../shared/materials/maps';
import type { Body } from './format';
import type { Stage } from './stage';

/** A material as one copy wears it. */
export interface Finish extends Material {
  /** The same for the same colour and numbers. */
  readonly name: string;
}

/** Whether it changes over a surface, so that a GLB needs textures for it. */
export function isBaked({ texture, variation, shader }: Material): boolean {
  return Boolean(mapsOf(texture).length > 0 || variation || shader?.file);
}

/**
 * As in the view, a glass solid takes no colour from its placement, and glass that is painted on an
 * opaque one is opaque.
 * @param color A placement's own, which takes the place of the material's.
 */
export function finishOf(
  { world }: Stage,
  { isGlass }: Pick<Body, 'isGlass'>,
  material: string | undefined,
  color?: string,
): Finish {
  const { materials = {} } = world.document;
  const own = material === undefined ? DEFAULT_MATERIAL : materials[material];
  const plain = material ?? (Object.hasOwn(materials, 'default') ? 'no material' : 'default');
  if (isGlass) return { ...own, name: plain };
  const opaque = { ...own, glass: undefined, name: own.glass ? `${plain} paint` : plain };
  return color === undefined ? opaque : { ...opaque, color, name: `${opaque.name} ${color}` };
}
