/** The commands that change the document. Each is one transaction, and one undo step. */
import { canonicalName, isList, valueAt } from '../../shared/document/json';
import { isPlacementPath } from '../../shared/document/paths';
import { NO_ID } from '../../shared/document/schema';
import { LENGTH_UNITS } from '../../shared/document/units';
import { LIMITS } from '../../shared/limits';
import { duplication, parting } from '../edit/copies';
import { removal } from '../edit/removal';
import { renaming, reordering } from '../edit/structure';
import { Targets } from '../edit/targets';
import { addCommands } from './add';
import { oneOf, optional, point, selected, target, text, value, wholeNumber } from './arguments';
import { defineCommand } from './command';
import { keyCommands } from './keys';
import { applied, carriedOut, carriedOutAndSelected, subjectOf } from './planned';

export const editCommands = [
  ...addCommands,
  ...keyCommands,

  defineCommand({
    name: 'world.get',
    summary:
      "Prints TARGET as it is written, or its KEY, which may be a default. A TARGET is a placement's id, a node's `id` or a JSON Pointer.",
    args: { target, key: optional(text) },
    run({ target, key }, { host }) {
      const targets = new Targets(host.edited);
      const path = targets.below(targets.pathOf(target), key?.split('/') ?? []);
      const written = path.length === 0 ? host.edited.written : targets.at(path);
      const data = written ?? valueAt(host.world.document, path) ?? null;
      return { text: JSON.stringify(data), data };
    },
  }),

  defineCommand({
    name: 'world.set',
    summary: 'Sets a key of TARGET. KEY may go deeper, as in `position/1`.',
    args: { target, key: text, value },
    run({ target, key, value }, { host }) {
      const targets = new Targets(host.edited);
      const owner = targets.pathOf(target);
      const path = targets.below(owner, key.split('/'));
      return applied(host, `Set ${key} of ${targets.describe(owner)}`, [
        { op: 'set', path, value },
      ]);
    },
  }),

  defineCommand({
    name: 'world.unset',
    summary: 'Takes a key out of TARGET, which then has its default.',
    args: { target, key: text },
    run({ target, key }, { host }) {
      const targets = new Targets(host.edited);
      const owner = targets.pathOf(target);
      const path = targets.below(owner, key.split('/'));
      if (isList(targets.at(path.slice(0, -1))))
        targets.refuse('this is an item of a list, which world.remove takes out', path);
      const isSet = targets.at(path) !== undefined;
      const label = `Unset ${key} of ${targets.describe(owner)}`;
      return applied(host, label, isSet ? [{ op: 'remove', path }] : []);
    },
  }),

  defineCommand({
    name: 'world.move',
    summary: "Sets the position of a placement or a node, in its parent's frame.",
    args: { target, position: point },
    run({ target, position }, { host }) {
      const targets = new Targets(host.edited);
      const [path] = targets.unlocked([targets.pathOf(target)]);
      return applied(host, `Move ${targets.describe(path)}`, [
        { op: 'set', path: [...path, 'position'], value: position },
      ]);
    },
  }),

  defineCommand({
    name: 'world.remove',
    summary:
      'Removes things; like all that take `[TARGET…]`, the selection by default. A placement takes its children with it, and a creation its placements. A material is taken off its nodes.',
    args: { target: selected },
    run({ target }, { host }) {
      const targets = new Targets(host.edited);
      const paths = targets.chosen(target);
      return applied(host, `Remove ${subjectOf(targets, paths)}`, removal(targets, paths));
    },
  }),

  defineCommand({
    name: 'world.duplicate',
    summary:
      "Copies things, with new ids or names. A placement's children are copied too. Copies of the selection become the selection.",
    args: { target: selected },
    run({ target }, { host }) {
      const targets = new Targets(host.edited);
      const paths = targets.chosen(target);
      const label = `Duplicate ${subjectOf(targets, paths)}`;
      return (target ? carriedOut : carriedOutAndSelected)(
        host,
        label,
        duplication(targets, paths),
      );
    },
  }),

  defineCommand({
    name: 'world.reorder',
    summary:
      'Puts TARGET at INDEX of its list, counted from 0. With INTO, a node goes to that creation or group.',
    args: { target, index: wholeNumber(LIMITS.placements), into: optional(target) },
    run({ target, index, into }, { host }) {
      const targets = new Targets(host.edited);
      const path = targets.pathOf(target);
      const owner = into === undefined ? undefined : targets.ownerPathOf(into);
      return carriedOut(
        host,
        `Reorder ${targets.describe(path)}`,
        reordering(targets, path, index, owner),
      );
    },
  }),

  defineCommand({
    name: 'world.rename',
    summary:
      'Renames a creation, material, camera, slot or clip, and all that refers to it; or sets the `name` of a placement, node, light, paint or fog volume.',
    args: { target, name: text },
    run({ target, name }, { host }) {
      const targets = new Targets(host.edited);
      const path = targets.pathOf(target);
      return applied(
        host,
        `Rename ${targets.describe(path)}`,
        renaming(targets, path, canonicalName(name)),
      );
    },
  }),

  defineCommand({
    name: 'world.unique',
    summary:
      'Gives a placement its own copy of its creation, under NAME if that is given. Without ID, each selected placement gets one.',
    args: { id: optional(wholeNumber(NO_ID - 1)), name: optional(text) },
    run({ id, name }, { host }) {
      const targets = new Targets(host.edited);
      const paths = targets.chosen(id === undefined ? undefined : [id]).filter(isPlacementPath);
      if (paths.length === 0) targets.refuse('no placement is selected');
      const plan = parting(targets, paths, name && canonicalName(name));
      return carriedOut(host, `Make ${subjectOf(targets, paths)} unique`, plan);
    },
  }),

  defineCommand({
    name: 'world.units',
    summary: 'Sets the units in which the editor shows lengths. Files and commands stay in metres.',
    args: { units: oneOf(LENGTH_UNITS) },
    run({ units }, { host }) {
      const { written } = host.edited;
      const at = Object.keys(written).indexOf('kiln') + 1;
      const op = written.units === undefined ? 'insert' : 'set';
      return applied(host, `Show lengths in ${units}`, [{ op, path: ['units'], value: units, at }]);
    },
  }),
];
