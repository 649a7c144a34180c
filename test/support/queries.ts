/** Worlds for the fixed-point queries, asked in metres. */
import { worldSchema } from '../../src/shared/document/schema';
import { METRE, toRawPoint, UNIT } from '../../src/shared/query/answers';
import { SolidWorld } from '../../src/shared/query/solid-world';
import { withTestFiles } from './test-files';

export function documentOf(creations, rest = {}) {
  const document = worldSchema.parse({ kiln: 1, creations, ...rest });
  for (const name in creations) document.creations[name] = withTestFiles(document.creations[name]);
  return document;
}

/** One creation, standing once. */
export const solidOf = (shapes, placement = {}) =>
  new SolidWorld(
    documentOf({ one: { shapes } }, { placements: [{ id: 1, creation: 'one', ...placement }] }),
  );

export const fieldAt = (world, point) => world.distance(toRawPoint(point)) / METRE;

/** A contact or a hit, with its normal of unit length. */
export const inMetres = (answer) =>
  answer && {
    ...answer,
    distance: answer.distance / METRE,
    position: answer.position.map((raw) => raw / METRE),
    normal: answer.normal.map((raw) => raw / UNIT),
  };
