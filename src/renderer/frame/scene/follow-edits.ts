import type { PlacementChanges, ViewState } from '../../../shared/protocol/messages';
import type { Content } from '../content';

type Choice = Pick<ViewState, 'isolated' | 'hiddenGroups'>;

function unlessSame<T>(next: readonly T[], last: readonly T[]): readonly T[] {
  return next.length === last.length && next.every((item, i) => item === last[i]) ? last : next;
}

/**
 * Applies an edit's changes, and gives what the view then isolates and hides. What is made during an
 * isolation joins it, a hidden creation stays so under a new name, and what is gone is forgotten.
 */
export function followEdit(
  content: Content,
  changes: PlacementChanges,
  { isolated, hiddenGroups }: Choice,
): Choice {
  const { records, groups } = content;
  const { ids, creations, names } = changes.set;
  const made: number[] = [];
  /** By creation: the one that its placements had before. */
  const former = new Map<string, string>();
  if (changes.removed !== 'others' && isolated.length + hiddenGroups.length > 0) {
    ids.forEach((id, i) => {
      const record = records.scene.getRecord(id);
      if (record) former.set(names[creations[i]], groups.names[record.groupId]);
      else if (isolated.length > 0) made.push(id);
    });
  }
  content.changePlacements(changes);

  const isPlaced = (name: string): boolean => records.idsOf(name).size > 0;
  const renamed = [...former]
    .filter(([, old]) => hiddenGroups.includes(old) && !isPlaced(old))
    .map(([name]) => name);
  const present = [...new Set([...isolated, ...made])].filter(
    (id) => records.scene.getRecordIndex(id) !== undefined,
  );
  return {
    isolated: unlessSame(present, isolated),
    hiddenGroups: unlessSame(
      [...new Set([...hiddenGroups.filter(isPlaced), ...renamed])],
      hiddenGroups,
    ),
  };
}
