import { z } from 'zod';

import { Draft } from '../../shared/document/draft';
import {
  childOf,
  isContainer,
  isList,
  type JsonObject,
  plainCopy,
  valueAt,
} from '../../shared/document/json';
import type { Op } from '../../shared/protocol/edits';
import { type PatchStep, patchSchema } from '../../shared/protocol/patch';
import { Refusal } from '../../shared/refusal';
import { pathBelow, Targets } from '../edit/targets';
import { optional, text, value } from './arguments';
import { defineCommand } from './command';
import { applied } from './planned';

/** @param document As the steps before this one have left it. */
function opOf(step: PatchStep, document: JsonObject, targets: Targets): Op {
  const path = pathBelow(document, step.path.split('/').slice(1));
  const [above, key] = [path.slice(0, -1), path.at(-1)!];
  const owner = valueAt(document, above);
  if (!isContainer(owner)) targets.refuse('no list or object is there', above);
  if (step.op === 'add' && isList(owner))
    return { op: 'insert', path: [...above, key === '-' ? owner.length : key], value: step.value };
  if (step.op !== 'add' && childOf(owner, key) === undefined)
    targets.refuse('nothing is there', path);
  return step.op === 'remove' ? { op: 'remove', path } : { op: 'set', path, value: step.value };
}

/** Implicit placements are written out before any step, so that they are those that the steps counted. */
function writingOut(steps: readonly PatchStep[], { edited, written }: Targets): Op[] {
  if (edited.written.placements || !steps.some(({ path }) => /^\/placements(\/|$)/.test(path)))
    return [];
  const at = Object.keys(edited.written).indexOf('creations') + 1;
  return [{ op: 'insert', path: ['placements'], value: written.placements, at }];
}

export const patchCommand = defineCommand({
  name: 'world.patch',
  summary:
    'Applies a JSON Patch of `add`, `replace` and `remove` as one undo step, such as `[{"op": "add", "path": "/lights", "value": []}]`. If the result is not a valid world, nothing changes.',
  args: { patch: value, label: optional(text) },
  run({ patch, label = 'Apply a patch' }, { host }) {
    const { data: steps, error } = patchSchema.safeParse(patch);
    if (error) throw new Refusal(`world.patch: ${z.prettifyError(error)}`);
    const targets = new Targets(host.edited);
    const draft = new Draft(targets.written);
    const ops = steps.map((step) => {
      const op = opOf(step, draft.document, targets);
      draft.apply(['value' in op ? { ...op, value: plainCopy(op.value) } : op]);
      return op;
    });
    return applied(host, label, [...writingOut(steps, targets), ...ops]);
  },
});
