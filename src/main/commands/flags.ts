/** The commands that hide and lock. */
import type { KeyPath } from '../../shared/document/fault';
import { isFacePath } from '../../shared/document/paths';
import { eachNode } from '../../shared/document/selection';
import { facePathsIn } from '../../shared/document/views/standing';
import { keyOps } from '../../shared/document/written';
import type { Op } from '../../shared/protocol/edits';
import { shapesOf } from '../edit/structure';
import { Targets } from '../edit/targets';
import { optional, selected, target } from './arguments';
import { type Command, defineCommand } from './command';
import { applied, subjectOf } from './planned';

type Flags = Partial<Record<'hidden' | 'locked', true>>;

function flagging(targets: Targets, paths: readonly KeyPath[], flags: Flags): Op[] {
  const entries = new Map(paths.map((path) => [targets.at(path), path]));
  return [...entries].flatMap(([entry, path]) => keyOps(path, entry, flags));
}

function flagger(verb: string, flags: Flags, summary: string): Command {
  return defineCommand({
    name: `world.${verb.toLowerCase()}`,
    summary,
    args: { target: selected },
    run({ target }, { host }) {
      const targets = new Targets(host.edited);
      const hidesFaces = 'hidden' in flags && targets.chosen(target).every(isFacePath);
      const paths = hidesFaces ? targets.chosen(target) : targets.chosenSolids(target);
      return applied(host, `${verb} ${subjectOf(targets, paths)}`, flagging(targets, paths, flags));
    },
  });
}

function clearer(verb: string, flags: Flags): Command {
  return defineCommand({
    name: `world.${verb.toLowerCase()}-all`,
    summary: `${verb}s every placement; or every node within INTO, a creation or a group.`,
    args: { into: optional(target) },
    run({ into }, { host }) {
      const targets = new Targets(host.edited);
      const paths: KeyPath[] = [];
      if (into === undefined)
        host.edited.placements.entries.forEach((_, i) => paths.push(['placements', i]));
      else {
        const owner = shapesOf(targets, targets.ownerPathOf(into)).slice(0, -1);
        eachNode(targets.at(owner), owner, (_, path) => paths.push(path));
      }
      if (into === undefined && 'hidden' in flags) paths.push(...facePathsIn(targets.written));
      return applied(host, `${verb} all`, flagging(targets, paths, flags));
    },
  });
}

export const flagCommands = [
  flagger('Hide', { hidden: true }, 'Leaves things out of the view and of exports.'),
  flagger('Show', { hidden: undefined }, 'Brings hidden things back.'),
  clearer('Show', { hidden: undefined }),
  flagger(
    'Lock',
    { locked: true },
    'Keeps things, and all below them, from being moved or removed.',
  ),
  flagger('Unlock', { locked: undefined }, 'Takes the lock off things.'),
  clearer('Unlock', { locked: undefined }),
];
