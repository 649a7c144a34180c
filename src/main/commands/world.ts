import { setTimeout as delay } from 'node:timers/promises';

import { number, oneOf, optional } from './arguments';
import { bakesSettled, type Context, defineCommand, settledView } from './command';

const DEFAULT_WAIT_SECONDS = 600;

async function reached(goal: 'bakes' | 'ready', context: Context): Promise<void> {
  if (context.viewless) return goal === 'bakes' ? bakesSettled(context) : context.host.loaded();
  if (goal === 'ready') return (await context.link()).ready();
  return (await settledView(context)).view.presented();
}

export const worldCommands = [
  defineCommand({
    name: 'world.wait',
    summary:
      'Waits until every mesh is baked and in the view (`bakes`), or only until the world is (`ready`). ' +
      `Answers \`settled\`, or \`timed out\` after SECONDS (${DEFAULT_WAIT_SECONDS}).`,
    args: { goal: oneOf(['bakes', 'ready']), seconds: optional(number(0, 86_400)) },
    async run({ goal, seconds = DEFAULT_WAIT_SECONDS }, context) {
      const timer = new AbortController();
      const settled = await Promise.race([
        reached(goal, context).then(() => true),
        delay(1000 * seconds, false, { signal: timer.signal }),
      ]).finally(() => timer.abort());
      return { text: settled ? 'settled' : 'timed out', data: { settled } };
    },
  }),

  defineCommand({
    name: 'world.cancel',
    summary:
      'Stops the bakes that are running, and any audit. `world.bake` starts the bakes again.',
    args: {},
    run(_args, { host }) {
      const cancelled = host.bakery.progress !== undefined;
      host.bakery.cancel();
      return { text: cancelled ? 'cancelled' : 'nothing is being baked', data: { cancelled } };
    },
  }),

  defineCommand({
    name: 'world.bake',
    summary: 'Starts again the bakes that were cancelled or have failed.',
    args: {},
    run(_args, { host }) {
      host.bakeAgain();
      const baking = host.bakery.progress !== undefined;
      return { text: baking ? 'baking' : 'everything is baked', data: { baking } };
    },
  }),
];
