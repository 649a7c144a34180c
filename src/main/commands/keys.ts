import type { KeyPath } from '../../shared/document/fault';
import { canonicalName } from '../../shared/document/json';
import {
  keysAt,
  keysOps,
  ownKeysPath,
  withKey,
  withKeysMoved,
  withoutKeys,
} from '../../shared/document/motion/key-edits';
import type { Key } from '../../shared/document/motion/keys';
import { isRigPath } from '../../shared/document/motion/references';
import { isPlacementPath } from '../../shared/document/paths';
import { LIMITS } from '../../shared/limits';
import { suggestion } from '../../shared/wording';
import { type Target, Targets } from '../edit/targets';
import type { Host } from '../host';
import { number, object, optional, target, text } from './arguments';
import { type Answer, defineCommand } from './command';
import { applied } from './planned';

const time = number(0, LIMITS.seconds);
const slot = optional(text);

interface Request {
  readonly target: Target;
  readonly slot?: string;
  readonly time: number;
}

function listOf(targets: Targets, { target, slot }: Request): KeyPath {
  const path = targets.pathOf(target);
  if (isPlacementPath(path) && slot === undefined) return ownKeysPath(targets.unlocked([path])[0]);
  if (!isRigPath(path) || path[2] !== 'clips' || slot === undefined)
    targets.refuse('keys belong to a placement, or to a clip and one SLOT', path);
  return [...path, 'tracks', canonicalName(slot)];
}

function changed(
  host: Host,
  verb: 'Set' | 'Move' | 'Remove',
  request: Request,
  change: (keys: readonly Key[]) => Key[],
): Answer {
  const targets = new Targets(host.edited);
  const path = listOf(targets, request);
  const keys = keysAt(targets.written, path);
  if (verb !== 'Set' && !keys.some((key) => key.time === request.time)) {
    const hint = suggestion(
      String(request.time),
      keys.map((key) => String(key.time)),
    );
    targets.refuse(`no key is at ${request.time} s. ${hint}`, path);
  }
  return applied(
    host,
    `${verb} the key at ${request.time} s`,
    keysOps(targets.written, path, change(keys)),
  );
}

export const keyCommands = [
  defineCommand({
    name: 'world.key set',
    summary:
      'Adds or changes a key of a placement, or of one SLOT in a clip such as `/creations/arm/clips/wave`. What KEYS leaves out stays as it is at that TIME. A first key after 0 brings one at rest along.',
    args: { target, time, keys: object, slot },
    run: (args, { host }) =>
      changed(host, 'Set', args, (keys) => withKey(keys, args.time, args.keys)),
  }),

  defineCommand({
    name: 'world.key move',
    summary: 'Gives the key at TIME another. It replaces any key that is there.',
    args: { target, time, to: time, slot },
    run: (args, { host }) =>
      changed(host, 'Move', args, (keys) => withKeysMoved(keys, [args.time], args.to - args.time)),
  }),

  defineCommand({
    name: 'world.key remove',
    summary: 'Removes the key at TIME.',
    args: { target, time, slot },
    run: (args, { host }) =>
      changed(host, 'Remove', args, (keys) => withoutKeys(keys, [args.time])),
  }),
];
