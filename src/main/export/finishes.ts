import { DEFAULT_MATERIAL, type Material } from '../../shared/document/schema';
import type { Stage } from './stage';

/** A material as one copy wears it. */
export interface Finish extends Material {
  /** The same for the same finish. */
  readonly name: string;
}

/** @param color A placement's own, which takes the place of the material's. */
export function finishOf(
  { world }: Stage,
  material: string | undefined,
  color: string | undefined,
): Finish {
  const { materials = {} } = world.document;
  const own = material === undefined ? DEFAULT_MATERIAL : materials[material];
  const plain = material ?? (Object.hasOwn(materials, 'default') ? 'no material' : 'default');
  return color === undefined
    ? { ...own, name: plain }
    : { ...own, color, name: `${plain} ${color}` };
}
