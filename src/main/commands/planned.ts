import { type KeyPath, pointerOf } from '../../shared/document/fault';
import { isPlacementPath } from '../../shared/document/paths';
import type { Op } from '../../shared/protocol/edits';
import type { Plan } from '../edit/copies';
import { Targets } from '../edit/targets';
import type { Host } from '../host';
import type { Answer } from './command';

const MOST_LISTED = 8;

/** Names one thing, or counts several. */
export function subjectOf(targets: Targets, paths: readonly KeyPath[]): string {
  return paths.length === 1 ? targets.describe(paths[0]) : `${paths.length} things`;
}

/** Makes the edit, and answers with its undo label. */
export function applied(host: Host, label: string, ops: readonly Op[]): Answer {
  const changed = host.edit(label, ops);
  return { text: changed ? label : 'nothing changed', data: { changed } };
}

/** Makes the edit, and selects what it made in place of the selection that it worked on. */
export function carriedOutAndSelected(host: Host, label: string, plan: Plan): Answer {
  const answer = carriedOut(host, label, plan);
  host.edited.select(new Targets(host.edited).selectionOf(plan.made));
  return answer;
}

/** Makes the edit, and answers with targets for what it made: placements' ids, or else pointers. */
export function carriedOut(host: Host, label: string, { ops, made }: Plan): Answer {
  const changed = host.edit(label, ops);
  const after = new Targets(host.edited);
  const targets = made.map((path) =>
    isPlacementPath(path) ? after.placementId(path) : pointerOf(path),
  );
  const listed = targets.slice(0, MOST_LISTED).map((target) => JSON.stringify(target));
  const more = targets.length > MOST_LISTED ? ' …' : '';
  return {
    text: changed ? `${label}: ${listed.join(' ')}${more}` : 'nothing changed',
    data: { changed, targets },
  };
}
