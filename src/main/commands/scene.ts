/** What a view draws, how it culls it, and what its GPUScene holds. */
import { magnitude, normalized } from '../../shared/geometry/vector';
import type { UploadCost } from '../../shared/protocol/measures';
import {
  CULL_MODES,
  MOST_LEVELS,
  type ViewApi,
  type ViewState,
} from '../../shared/protocol/messages';
import type { Remote } from '../../shared/protocol/port';
import { Refusal } from '../../shared/refusal';
import { counted, quoted, table } from '../../shared/wording';
import { entryNamed } from '../open-world';
import {
  type Argument,
  entryName,
  oneOf,
  optional,
  point,
  several,
  wholeNumber,
} from './arguments';
import { type Context, defineCommand, readyView, settledView } from './command';

const placementId = wholeNumber(0xfffffffe);

export function wordOr<const Word extends string, Other>(
  word: Word,
  other: Argument<Other>,
): Argument<Word | Other> {
  return {
    wanted: `"${word}" or ${other.wanted}`,
    read: (token) => (token.text.toLowerCase() === word ? word : other.read(token)),
  };
}

/** A script's answers are for the finished world. An editor answers for what it shows now. */
export async function sceneView(context: Context): Promise<Remote<ViewApi>> {
  return (await (context.strict ? settledView(context) : readyView(context))).view;
}

/** Changes one part of the view's state if a value is given, and gives that part. */
export async function lever<Key extends keyof ViewState>(
  context: Context,
  key: Key,
  value: ViewState[Key] | undefined,
): Promise<ViewState[Key]> {
  const { view } = await readyView(context);
  if (value !== undefined) await view.change({ [key]: value });
  return (await view.state())[key];
}

function describeUpload({ writeCount, uploadedByteLength, moves }: UploadCost): string {
  const moved = moves > 0 ? `, ${counted(moves, 'record')} moved` : '';
  return `${counted(uploadedByteLength, 'byte')} in ${counted(writeCount, 'write')}${moved}`;
}

export const sceneCommands = [
  defineCommand({
    name: 'world.cull',
    summary:
      'Chooses what the GPU leaves out: nothing, what cannot be in view, or also what is hidden. The picture is the same.',
    args: { mode: optional(oneOf(CULL_MODES)) },
    async run({ mode }, context) {
      const cull = await lever(context, 'cull', mode);
      return { text: `cull: ${cull}`, data: { cull } };
    },
  }),

  defineCommand({
    name: 'world.detail',
    summary:
      'Draws every placement at one level of detail, where 0 is the finest. `auto` chooses by the error in pixels.',
    args: { level: optional(wordOr('auto', wholeNumber(MOST_LEVELS))) },
    async run({ level }, context) {
      const detail = await lever(context, 'detail', level);
      return { text: `detail: ${detail}`, data: { detail } };
    },
  }),

  defineCommand({
    name: 'world.isolate',
    summary:
      'Draws only these placements and their children, or all again with `off`. With no argument, toggles it for the selection.',
    args: { id: optional(several(wordOr('off', placementId))) },
    async run({ id }, context) {
      const { placements, selection } = context.host.edited;
      const isOn = (await lever(context, 'isolated', undefined)).length > 0;
      const holders = (): number[] => {
        const names = new Set(selection.nodes.map(({ creation }) => creation));
        return placements.entries
          .filter(({ creation }) => names.has(creation))
          .map((entry) => entry.id);
      };
      const chosen: readonly (number | 'off')[] =
        id ?? (isOn ? ['off'] : selection.placements.length > 0 ? selection.placements : holders());
      if (chosen.length === 0)
        throw new Refusal('nothing is selected. Select some placements, or give their ids');
      const ids = chosen.includes('off') ? [] : (chosen as readonly number[]);
      const unknown = ids.find((each) => !placements.get(each));
      if (unknown !== undefined) throw new Refusal(`there is no placement ${unknown}`);
      const isolated = await lever(context, 'isolated', [...placements.withDescendants(ids)]);
      return {
        text: `isolated: ${ids.length > 0 ? counted(isolated.length, 'placement') : 'off'}`,
        data: { isolated },
      };
    },
  }),

  defineCommand({
    name: 'world.cadence',
    summary:
      'With `on`, a still scene draws no frames. With `off`, the editor draws whole frames without pause.',
    args: { state: optional(oneOf(['on', 'off'])) },
    async run({ state }, context) {
      const cadence = await lever(context, 'cadence', state && state === 'on');
      return { text: `cadence: ${cadence ? 'on' : 'off'}`, data: { cadence } };
    },
  }),

  defineCommand({
    name: 'view.section',
    summary:
      'Cuts away all that lies beyond a plane, on the side that NORMAL points to. With no argument, ends that.',
    args: { point: optional(point), normal: optional(point) },
    async run({ point: through, normal = [0, 1, 0] as const }, context) {
      if (magnitude(normal) === 0) throw new Refusal('a normal cannot be zero');
      const section = await lever(
        context,
        'section',
        through ? { point: through, normal: normalized(normal) } : null,
      );
      return { text: `section: ${section ? 'on' : 'off'}`, data: { section } };
    },
  }),

  defineCommand({
    name: 'scene.stats',
    summary: "Prints the scene's capacity, slots and groups, and what its last change uploaded.",
    args: {},
    async run(_args, context) {
      const facts = await (await sceneView(context)).sceneFacts();
      const { capacity, recordCount, activeCount, outputByteLength, groups, lastUpload } = facts;
      const lines = [
        table(
          ['creation', 'group', 'records'],
          groups.map(({ creation, id, records }) => [quoted(creation).slice(1, -1), id, records]),
        ),
        `${counted(activeCount, 'record')} in ${counted(recordCount, 'slot')} of ${capacity.toLocaleString('en-US')}, ${counted(outputByteLength, 'byte')}`,
        ...(lastUpload ? [`last change: ${describeUpload(lastUpload)}`] : []),
      ];
      return { text: lines.join('\n'), data: facts };
    },
  }),

  defineCommand({
    name: 'scene.record',
    summary: "Prints a placement's record in the scene.",
    args: { id: placementId },
    async run({ id }, context) {
      const facts = await (await sceneView(context)).recordFacts(id);
      if (!facts) throw new Refusal(`there is no visible placement ${id}`);
      const { slot, byteOffset, creation, groupId, geometryId, words } = facts;
      const rows = [0, 8, 16, 24].map((first) =>
        words
          .slice(first, first + 8)
          .map((word) => word.toString(16).padStart(8, '0'))
          .join(' '),
      );
      const heading = `${quoted(creation)} in slot ${slot}, at byte ${byteOffset}; group ${groupId}, geometry ${geometryId}`;
      return { text: [heading, ...rows].join('\n'), data: facts };
    },
  }),

  defineCommand({
    name: 'scene.show',
    summary:
      "Shows or hides a creation's group in this view. The GPU reads the choice, so no record changes.",
    args: { creation: entryName, state: oneOf(['on', 'off']) },
    async run({ creation, state }, context) {
      const { world } = context.host;
      entryNamed(world, 'creation', world.document.creations, creation);
      const others = (await lever(context, 'hiddenGroups', undefined)).filter(
        (name) => name !== creation,
      );
      const hidden = await lever(
        context,
        'hiddenGroups',
        state === 'on' ? others : [...others, creation],
      );
      return { text: `hidden: ${hidden.map(quoted).join(', ') || 'nothing'}`, data: { hidden } };
    },
  }),

  defineCommand({
    name: 'scene.compact',
    summary: "Closes the holes that removed placements have left among the scene's slots.",
    args: {},
    async run(_args, context) {
      const cost = await (await sceneView(context)).compact();
      return { text: `compacted: ${describeUpload(cost)}`, data: cost };
    },
  }),

  defineCommand({
    name: 'view.lose-device',
    summary:
      "Destroys the view's GPU device, as a driver's reset would, and waits until the view is rebuilt.",
    args: {},
    async run(_args, context) {
      await (await readyView(context)).view.loseDevice();
      await readyView(context);
      return { text: 'rebuilt', data: { rebuilt: true } };
    },
  }),
];
