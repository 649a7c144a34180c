/** A creation's main solid and its bake groups, each with a field or triangles of its own. */
import { type Division, divisionsOf, isUnbaked } from '../../shared/document/bake-groups';
import type { Creation } from '../../shared/document/schema';
import { type Box, enclosingAll } from '../../shared/geometry/box';
import { digestedPartOf } from '../assets/digestion';
import { fieldOf, type SolidField } from './solid-field';
import { UnbakedSurface } from './unbaked-surface';

export interface QueriedSolid extends Pick<Division, 'pathOf'> {
  readonly field: SolidField | UnbakedSurface;
  readonly bounds: Box;
}

const solids = new WeakMap<Creation, readonly QueriedSolid[]>();

/** Without those that are empty or have no end. It is the same list until one of its files is digested. */
export function solidsOf(whole: Creation): readonly QueriedSolid[] {
  const creation = digestedPartOf(whole);
  if (!solids.has(creation)) {
    const list = divisionsOf(creation).flatMap(({ solid, pathOf }) => {
      const field = isUnbaked(solid) ? UnbakedSurface.of(solid) : fieldOf(solid);
      return field?.bounds ? { field, bounds: field.bounds, pathOf } : [];
    });
    solids.set(creation, list);
  }
  return solids.get(creation)!;
}

export function boundsOfSolids(creation: Creation): Box | undefined {
  return enclosingAll(solidsOf(creation).map(({ bounds }) => bounds));
}
