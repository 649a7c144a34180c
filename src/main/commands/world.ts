import { setTimeout as delay } from 'node:timers/promises';

import { LIMITS } from '../../shared/limits';
import { type Argument, number, oneOf, optional, wholeNumber } from './arguments';
import { bakesSettled, type Context, defineCommand, settledView } from './command';
import { passTicks } from './play/running';

const DEFAULT_WAIT_SECONDS = 600;

const STATES = ['bakes', 'gi', 'ready'] as const;
type State = (typeof STATES)[number];

const [states, ticks] = [oneOf(STATES), wholeNumber(LIMITS.ticks)];

const goal: Argument<State | number> = {
  wanted: `${states.wanted}, or ticks: ${ticks.wanted}`,
  choices: states.choices,
  otherwise: 'TICKS',
  read: (token) => states.read(token) ?? ticks.read(token),
};

async function reached(goal: State, context: Context): Promise<void> {
  if (goal === 'gi') await (await settledView(context)).view.settleLight();
  if (context.viewless) return goal === 'bakes' ? bakesSettled(context) : context.host.loaded();
  if (goal === 'ready') return (await context.link()).ready();
  return (await settledView(context)).view.presented();
}

export const worldCommands = [
  defineCommand({
    name: 'world.wait',
    summary:
      'Waits until every mesh is baked and in the view (`bakes`), until the bounced light has settled too (`gi`), or only until the world is (`ready`). ' +
      `Answers \`settled\`, or \`timed out\` after SECONDS (${DEFAULT_WAIT_SECONDS}). ` +
      'With a number, waits for that many ticks of the simulation.',
    args: { goal, seconds: optional(number(0, 86_400)) },
    async run({ goal, seconds = DEFAULT_WAIT_SECONDS }, context) {
      const timer = new AbortController();
      const { signal } = timer;
      const answer =
        typeof goal === 'number'
          ? passTicks(goal, context, signal)
          : reached(goal, context).then(() => ({ text: 'settled', data: { settled: true } }));
      const late = { text: 'timed out', data: { settled: false } };
      return Promise.race([answer, delay(1000 * seconds, late, { signal })]).finally(() =>
        timer.abort(),
      );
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
