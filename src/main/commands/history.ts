/** The commands of history and selection. */
import { isHidden, isLocked } from '../../shared/document/written';
import { counted } from '../../shared/wording';
import { shapesOf } from '../edit/structure';
import { Targets } from '../edit/targets';
import type { Host } from '../host';
import { optional, several, target } from './arguments';
import { type Answer, defineCommand } from './command';

function stepped(verb: 'undo' | 'redo', label: string | undefined): Answer {
  const text = label === undefined ? `nothing to ${verb}` : `${verb}: ${label}`;
  return { text, data: { label: label ?? null } };
}

function selectionAnswer({ edited: { selection } }: Host): Answer {
  const [placements, nodes] = [selection.placements.length, selection.nodes.length];
  return {
    text: `selected ${counted(placements, 'placement')} and ${counted(nodes, 'node')}`,
    data: selection,
  };
}

export const historyCommands = [
  defineCommand({
    name: 'world.select',
    summary: 'Selects placements and nodes, or nothing. It is no undo step.',
    args: { target: optional(several(target)) },
    run({ target = [] }, { host }) {
      const targets = new Targets(host.edited);
      host.edited.select(targets.selectionOf(targets.chosenSolids(target)));
      return selectionAnswer(host);
    },
  }),

  defineCommand({
    name: 'world.select-all',
    summary:
      'Selects every placement that is neither hidden nor locked; or such nodes of INTO, a creation or a group.',
    args: { into: optional(target) },
    run({ into }, { host }) {
      const targets = new Targets(host.edited);
      const list =
        into === undefined ? ['placements'] : shapesOf(targets, targets.ownerPathOf(into));
      const paths = (targets.at(list) as unknown[])
        .map((_, i) => [...list, i])
        .filter((path) => !isHidden(targets.written, path) && !isLocked(targets.written, path));
      host.edited.select(targets.selectionOf(paths));
      return selectionAnswer(host);
    },
  }),

  defineCommand({
    name: 'world.undo',
    summary: 'Undoes the last step, or cancels a gesture that is under way. There is no limit.',
    args: {},
    run: (_args, { host }) => stepped('undo', host.edited.undo()),
  }),

  defineCommand({
    name: 'world.redo',
    summary: 'Redoes the last step that was undone.',
    args: {},
    run: (_args, { host }) => stepped('redo', host.edited.redo()),
  }),

  defineCommand({
    name: 'world.history',
    summary: 'Lists the steps, the oldest first, and marks those that are saved or undone.',
    args: {},
    run(_args, { host }) {
      const { done, undone, saved, isDirty } = host.edited.history;
      const ahead = undone.toReversed();
      const lines = [...done, ...ahead].map((step, i) => {
        const marks = (i < done.length ? '' : ' (undone)') + (step === saved ? ' (saved)' : '');
        return `${i + 1}. ${step.label}${marks}`;
      });
      const [undo, redo] = [done, ahead].map((steps) => steps.map(({ label }) => label));
      return { text: lines.join('\n') || 'no edits yet', data: { undo, redo, dirty: isDirty } };
    },
  }),
];
