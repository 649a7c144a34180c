/** The limits on a world's size, judged before the schema has spent seconds on what is past them. */
import { LIMITS } from '../limits';
import { counted } from '../wording';
import type { Fault } from './fault';
import { childOf, isList } from './json';
import { isObject } from './schema-parts';

export const TOO_MANY_NODES = `has more than ${counted(LIMITS.nodesPerCreation, 'node')}; split it`;
export const TOO_MANY_PLACEMENTS = `there are more than ${counted(LIMITS.placements, 'placement')}`;

function nodesIn(owner: unknown): number {
  const shapes = childOf(owner, 'shapes');
  return isList(shapes) ? shapes.reduce((sum: number, node) => sum + 1 + nodesIn(node), 0) : 0;
}

/** @param written Not validated, but no deeper than a text may be. */
export function excessOf(written: unknown): Fault | undefined {
  const [placements, creations] = ['placements', 'creations'].map((key) => childOf(written, key));
  if (isList(placements) && placements.length > LIMITS.placements)
    return { path: ['placements'], cause: TOO_MANY_PLACEMENTS };
  const large = Object.entries(isObject(creations) ? creations : {}).find(
    ([, creation]) => nodesIn(creation) > LIMITS.nodesPerCreation,
  );
  return large && { path: ['creations', large[0]], cause: TOO_MANY_NODES };
}
