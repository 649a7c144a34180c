/**
 * What the inspector shows and the Edit menu acts on. That is the host's selection, which holds only
 * placements and nodes; or else other things, such as materials, which only this page has chosen.
 */
import { create } from 'zustand';

import { originOf } from '../../shared/document/draft';
import type { KeyPath } from '../../shared/document/fault';
import { isPlacementPath } from '../../shared/document/paths';
import { isEmpty, nodeAddressOf } from '../../shared/document/selection';
import { entryAt, selectedPaths } from '../../shared/document/written';
import { edits, useDocument } from './document';

const NONE: readonly KeyPath[] = [];

export const useOthers = create<{ readonly others: readonly KeyPath[] }>(() => ({ others: NONE }));

export function subjectPaths(): readonly KeyPath[] {
  const { document, selection } = useDocument.getState();
  return isEmpty(selection) ? useOthers.getState().others : selectedPaths(document, selection);
}

/** How many of this module's own selections are on their way. Any other ends the choice of others. */
let choosing = 0;

/** Among placements and nodes, other things are left out. */
export async function choose(paths: readonly KeyPath[]): Promise<void> {
  const { document } = useDocument.getState();
  const selection = {
    placements: paths.filter(isPlacementPath).map((path) => entryAt(document, path)!.id as number),
    nodes: paths.flatMap((path) => nodeAddressOf(path) ?? []),
  };
  useOthers.setState({ others: isEmpty(selection) ? paths : NONE });
  choosing++;
  await edits.select(selection);
  choosing--;
}

useDocument.subscribe(({ document, selection, arrivals }, before) => {
  const { others } = useOthers.getState();
  if (others.length === 0) return;
  const isReplaced =
    arrivals !== before.arrivals || (selection !== before.selection && choosing === 0);
  const stays = (path: KeyPath): boolean => {
    const [now, then] = [document, before.document].map((each) => entryAt(each, path));
    if (!now || typeof path.at(-1) !== 'number') return now !== undefined;
    // A light or a collider is known by its index, which may mean another once the list is longer or shorter.
    const lengths = [document, before.document].map(
      (each) => entryAt(each, path.slice(0, -1))?.length,
    );
    return lengths[0] === lengths[1] || (!!then && originOf(now) === originOf(then));
  };
  if (isReplaced || !others.every(stays))
    useOthers.setState({ others: isReplaced ? NONE : others.filter(stays) });
});
