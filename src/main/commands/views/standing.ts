import type { RatedItem } from '../../../shared/protocol/views';
import { counted, rounded, table } from '../../../shared/wording';
import { oneOf, optional } from '../arguments';
import { defineCommand } from '../command';
import { SWITCH_STATES, switchFeature } from '../look/switch';
import { lever, sceneView } from '../scene';

/** Of more, the largest. */
const MOST_LISTED = 100;

function rowOf({ kind, name, size, tier }: RatedItem): string[] {
  const share = kind === 'cascade' ? '' : `${rounded(100 * size, 2)}%`;
  const what = kind === 'body' || kind === 'cascade' ? `${kind} ${name}` : name;
  return [what, share, tier === 'full' ? 'every frame' : `${tier} Hz`];
}

export const standingCommands = [
  defineCommand({
    name: 'world.views',
    summary:
      'Switches screens, mirrors, windows and portals in this view. It lists each view within the view, and names any cycle and all that is left blank.',
    args: { state: optional(oneOf(SWITCH_STATES)) },
    async run({ state }, context) {
      const { text, data } = await switchFeature(context, 'views', state);
      const { views, notes } = await (await sceneView(context)).viewsFacts();
      const rows = views.map(({ name, width, height, isSeen, draws, bytes }) => [
        ...[name, `${width}x${height}`, isSeen ? 'yes' : 'no'],
        ...[String(draws), (bytes / 2 ** 20).toFixed(1)],
      ]);
      return {
        text: [text, table(['view', 'size', 'seen', 'draws', 'MB'], rows), ...notes].join('\n'),
        data: { ...(data as object), views, notes },
      };
    },
  }),

  defineCommand({
    name: 'world.rates',
    summary:
      "Lets small and far work refresh at 30 or 15 Hz, or has all of it done in every frame. It lists each item's size, as a share of the view's height, and its tier.",
    args: { state: optional(oneOf(['on', 'off'])) },
    async run({ state }, context) {
      const rates = await lever(context, 'rates', state && state === 'on');
      const { rated } = await (await sceneView(context)).viewsFacts();
      const items = rates ? rated : rated.map((item): RatedItem => ({ ...item, tier: 'full' }));
      const rows = items
        .toSorted((a, b) => b.size - a.size)
        .slice(0, MOST_LISTED)
        .map(rowOf);
      const lines = [
        `rates: ${rates ? 'on' : 'off'}; ${counted(items.length, 'item')}`,
        ...(rows.length > 0 ? [table(['item', 'size', 'tier'], rows)] : []),
      ];
      return { text: lines.join('\n'), data: { rates, items } };
    },
  }),
];
