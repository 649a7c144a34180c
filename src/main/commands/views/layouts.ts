import { canonicalName } from '../../../shared/document/json';
import { LIMITS } from '../../../shared/limits';
import { BUILT_IN_LAYOUTS } from '../../../shared/views/layouts';
import { quoted, rounded, table } from '../../../shared/wording';
import { entryNamed } from '../../open-world';
import { either, entryName, number, oneOf, optional } from '../arguments';
import { defineCommand, readyView } from '../command';

export const layoutCommands = [
  defineCommand({
    name: 'view.override camera',
    summary:
      "Looks through one of the world's cameras and moves with it, in play too. `auto` gives the view its own camera back.",
    args: { camera: optional(entryName) },
    async run({ camera: name }, context) {
      const [{ view }, { world }] = [await readyView(context), context.host];
      if (name !== undefined && name !== 'auto')
        entryNamed(world, 'camera', world.document.cameras, name);
      if (name !== undefined)
        await view.change({ override: name === 'auto' ? null : canonicalName(name) });
      const { override } = await view.state();
      return {
        text: `camera: ${override === null ? 'auto' : quoted(override)}`,
        data: { camera: override },
      };
    },
  }),

  defineCommand({
    name: 'view.layout',
    summary:
      "Divides the view by one of the world's layouts, or by `single`, `four-way` or `split`. `auto` gives each player a pane. It lists the panes, in pixels.",
    args: { layout: optional(entryName) },
    async run({ layout: name }, context) {
      const [{ view }, { world }] = [await readyView(context), context.host];
      const known = {
        ...Object.fromEntries(BUILT_IN_LAYOUTS.map((each) => [each, {}])),
        ...world.document.layouts,
      };
      if (name !== undefined) {
        entryNamed(world, 'layout', known, name);
        await view.change({ layout: canonicalName(name) });
      }
      const [{ layout }, panes] = await Promise.all([view.state(), view.panes()]);
      const rows = panes.map(({ name: pane, x, y, width, height }) => [
        pane,
        `${x}, ${y}`,
        `${width}x${height}`,
      ]);
      return {
        text: `layout: ${layout}\n${table(['pane', 'at', 'size'], rows)}`,
        data: { layout, layouts: Object.keys(known), panes },
      };
    },
  }),

  defineCommand({
    name: 'view.clock',
    summary:
      'Runs or holds the time of videos, shader panes and moving cameras, or holds it at some seconds. In play and in a preview they go by the time of that.',
    args: { time: optional(either(oneOf(['run', 'hold']), number(0, LIMITS.seconds))) },
    async run({ time }, context) {
      const { view } = await readyView(context);
      if (time !== undefined) {
        const from = typeof time === 'number' ? time : await view.time();
        await view.change({ clock: { from, runs: time === 'run' } });
      }
      const [seconds, { clock }] = await Promise.all([view.time(), view.state()]);
      return {
        text: `clock: ${rounded(seconds, 6)} s, ${clock.runs ? 'running' : 'held'}`,
        data: { seconds, runs: clock.runs },
      };
    },
  }),
];
