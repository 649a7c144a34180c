/** Diagnoses a world with no host, from bakes that a test may tamper with. */
import { Diagnostician } from '../../src/shared/diagnostics/diagnostician';
import { divisionsOf } from '../../src/shared/document/bake-groups';
import { visiblePlacements } from '../../src/shared/document/placements';
import { readWorld } from '../../src/shared/document/read';
import { motionPlanOf } from '../../src/shared/motion/plan';
import { finished } from '../../src/shared/work';
import { bake } from './bake';

export function selectionOf(world, tamper = (solid) => solid) {
  const document = readWorld('w.world.json', JSON.stringify({ kiln: 1, ...world }));
  const baked = Object.entries(document.creations).map(([name, creation]) => {
    const solids = divisionsOf(creation).map(({ group, slot, solid: { cell, shapes } }) => {
      const { chunks } = bake(cell, shapes);
      return tamper({ group, slot, cell, isUnbaked: false, chunks, thin: [] }, name);
    });
    return [name, { creation, solids, isBaking: false }];
  });
  const movers = new Set(motionPlanOf(document).movers.map(({ id }) => id));
  return {
    document,
    placed: visiblePlacements(document),
    baked: new Map(baked),
    movers,
    leftOut: 0,
  };
}

export const AT_REST = { posed: new Map(), played: undefined };

export function evidenceOf(selection, view = 'colliders', present = AT_REST) {
  return finished(new Diagnostician().diagnose(view, selection, present));
}

export const reportOf = (world, tamper) => evidenceOf(selectionOf(world, tamper)).report;

export const box = (size, position = [0, 0, 0], rest = {}) => ({
  shape: 'box',
  size,
  position,
  ...rest,
});

/** Each shape is a collider too. */
export const collided = (cell, ...shapes) => ({ cell, shapes, colliders: shapes });
