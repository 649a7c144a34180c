import { DEFAULT_PLAY } from '../../../shared/document/play/settings';
import { LIMITS } from '../../../shared/limits';
import { Refusal } from '../../../shared/refusal';
import { type Argument, number, oneOf, optional, wholeNumber } from '../arguments';
import { type Answer, type Context, defineCommand } from '../command';
import { reachedTick, running } from './running';

const [verbs, paces] = [oneOf(['pause', 'resume', 'step']), number(0.1, 100_000)];

const change: Argument<'pause' | 'resume' | 'step' | number> = {
  wanted: `${verbs.wanted}, or ${paces.wanted}`,
  choices: verbs.choices,
  otherwise: 'N',
  read: (token) => verbs.read(token) ?? paces.read(token),
};

function rateOf({ host: { play, world } }: Context): Answer {
  const { rate } = world.document.play ?? DEFAULT_PLAY;
  const { paused, pace = rate, run } = play;
  const when = run ? `at tick ${run.tick}` : 'when play starts';
  return {
    text: `${paused ? 'paused' : 'running'} ${when}, ${pace} ticks a second`,
    data: { paused, pace, rate, tick: run?.tick ?? null },
  };
}

export const rateCommands = [
  defineCommand({
    name: 'world.rate',
    summary:
      'Pauses or resumes the simulation, or pauses it and makes one tick or TICKS. A number sets the ticks in a ' +
      'second of real time, which changes no tick.',
    args: { change: optional(change), ticks: optional(wholeNumber(LIMITS.ticks)) },
    async run({ change, ticks }, context) {
      const { play } = context.host;
      if (ticks !== undefined && change !== 'step')
        throw new Refusal('a number of ticks needs "step" before it');
      const run = change === 'step' ? await running(context) : undefined;
      if (typeof change === 'number') play.set({ pace: change });
      else if (change) play.set({ paused: change !== 'resume' });
      if (run) {
        const goal = run.tick + (ticks ?? 1);
        await play.step(ticks ?? 1);
        reachedTick(context, run, goal);
      }
      return rateOf(context);
    },
  }),

  defineCommand({
    name: 'world.lockstep',
    summary:
      'Has each tick wait for its bakes and be drawn, with nothing shown between two ticks. With no argument, says whether it is on.',
    args: { state: optional(oneOf(['on', 'off'])) },
    run({ state }, { host: { play } }) {
      if (state) play.set({ lockstep: state === 'on' });
      const { lockstep } = play;
      return { text: `lockstep: ${lockstep ? 'on' : 'off'}`, data: { lockstep } };
    },
  }),
];
