/** The commands that order, gather and line up placements and nodes. */
import { childOf } from '../../shared/document/json';
import { PLACES, putting } from '../../shared/document/putting';
import { nodeAddressOf } from '../../shared/document/selection';
import { keyOps } from '../../shared/document/written';
import type { Op } from '../../shared/protocol/edits';
import { messageOf } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { filesDigested } from '../assets/digestion';
import { aligning, distributing, SIDES } from '../edit/alignment';
import { grouping, ungrouping } from '../edit/structure';
import { type Target, Targets } from '../edit/targets';
import { oneOf, optional, selected, target, text } from './arguments';
import { defineCommand } from './command';
import { applied, carriedOut, carriedOutAndSelected, subjectOf } from './planned';

const AXES = ['x', 'y', 'z'] as const;

function filing(targets: Targets, target: Target[] | undefined, folder: string | undefined): Op[] {
  const paths = new Map(targets.chosen(target).map((path) => [targets.at(path), path]));
  return [...paths].flatMap(([node, path]) => {
    if (!nodeAddressOf(path)) targets.refuse('only shapes and groups go in folders', path);
    return keyOps(path, node, { folder });
  });
}

export const arrangeCommands = [
  defineCommand({
    name: 'world.put',
    summary:
      'Puts things beside ANCHOR in its list; or into it, if it is a creation, a group or a parent placement. They keep their places in space. `into /placements` takes parents away.',
    args: { place: oneOf(PLACES), anchor: target, target: selected },
    run({ place, anchor: named, target }, { host }) {
      const targets: Targets = new Targets(host.edited);
      const [anchor, paths] = [targets.ownerPathOf(named), targets.chosen(target)];
      const folder = place === 'into' ? undefined : childOf(targets.at(anchor), 'folder');
      let ops: Op[];
      try {
        ops = putting(targets.written, paths, { place, anchor, folder: folder as string });
      } catch (error) {
        targets.refuse(messageOf(error), anchor);
      }
      return applied(
        host,
        `Put ${subjectOf(targets, paths)} ${place} ${targets.describe(anchor)}`,
        ops,
      );
    },
  }),

  defineCommand({
    name: 'world.folder',
    summary: 'Puts nodes in a folder. Their order stays, and so does the solid.',
    args: { name: text, target: selected },
    run: ({ name, target }, { host }) =>
      applied(
        host,
        `Put in folder ${quoted(name)}`,
        filing(new Targets(host.edited), target, name),
      ),
  }),

  defineCommand({
    name: 'world.unfolder',
    summary: 'Takes nodes out of their folders.',
    args: { target: selected },
    run: ({ target }, { host }) =>
      applied(host, 'Take out of folder', filing(new Targets(host.edited), target, undefined)),
  }),

  defineCommand({
    name: 'world.group',
    summary:
      'Puts nodes of one list into a new group. That is a field scope, so their cuts and blends no longer reach the rest.',
    args: { target: selected },
    run({ target }, { host }) {
      const targets = new Targets(host.edited);
      const paths = targets.unlocked(targets.chosen(target));
      const label = `Group ${subjectOf(targets, paths)}`;
      return (target ? carriedOut : carriedOutAndSelected)(host, label, grouping(targets, paths));
    },
  }),

  defineCommand({
    name: 'world.ungroup',
    summary:
      "Puts a group's nodes in its place, where their cuts and blends reach all that comes before.",
    args: { target: optional(target) },
    run({ target }, { host }) {
      const targets = new Targets(host.edited);
      const [path, another] = targets.unlocked(
        targets.chosen(target === undefined ? undefined : [target]),
      );
      if (another) targets.refuse('select one group');
      const finish = target === undefined ? carriedOutAndSelected : carriedOut;
      return finish(host, `Ungroup ${targets.describe(path)}`, ungrouping(targets, path));
    },
  }),

  defineCommand({
    name: 'world.align',
    summary:
      "Lines up the sides or the middles of things: placements along the world's axis, and nodes along their creation's.",
    args: { axis: oneOf(AXES), side: oneOf(SIDES), target: selected },
    async run({ axis, side, target }, { host }) {
      await filesDigested(host.world.document);
      const targets = new Targets(host.edited);
      const paths = targets.chosenSolids(target);
      const ops = aligning(targets, host.world.document, paths, AXES.indexOf(axis), side);
      return applied(host, `Align ${subjectOf(targets, paths)}`, ops);
    },
  }),

  defineCommand({
    name: 'world.distribute',
    summary: 'Leaves equal gaps between things. The outer two stay.',
    args: { axis: oneOf(AXES), target: selected },
    async run({ axis, target }, { host }) {
      await filesDigested(host.world.document);
      const targets = new Targets(host.edited);
      const paths = targets.chosenSolids(target);
      const ops = distributing(targets, host.world.document, paths, AXES.indexOf(axis));
      return applied(host, `Distribute ${subjectOf(targets, paths)}`, ops);
    },
  }),
];
