import { LIMITS } from '../../../shared/limits';
import { Refusal } from '../../../shared/refusal';
import type { Run } from '../../play/run';
import { optional } from '../arguments';
import { defineCommand } from '../command';
import { NOT_PLAYING, playerRun, startFrom, upToSeats } from './running';
import { standing } from './start';

/** From 0. */
function firstEmptySeat({ simulation: { seats } }: Run): number {
  if (seats.length === LIMITS.seats) throw new Refusal(`all ${LIMITS.seats} seats are taken`);
  const gap = seats.findIndex((seat, i) => seat !== i);
  return gap < 0 ? seats.length : gap;
}

export const seatCommands = [
  defineCommand({
    name: 'world.play players',
    summary:
      'Lets players join, or the last ones leave, until there are so many. If nothing is being played, it starts with them.',
    args: { count: upToSeats },
    async run({ count }, context) {
      const { play } = context.host;
      if (!play.run)
        await play.start({ camera: 'third', players: count, from: await startFrom(context) });
      await play.reseat((run) => {
        for (const seat of run.simulation.seats.slice(count)) run.leave(seat);
        while (run.simulation.seats.length < count) run.join(firstEmptySeat(run));
      });
      return standing(context);
    },
  }),

  defineCommand({
    name: 'world.play join',
    summary: 'Seats one more player, in SEAT or in the first that is empty.',
    args: { seat: optional(upToSeats) },
    async run({ seat }, context) {
      const { play } = context.host;
      if (!play.run) throw new Refusal(NOT_PLAYING);
      await play.reseat((run) => {
        const { seats } = run.simulation;
        const wanted = seat === undefined ? firstEmptySeat(run) : seat - 1;
        if (seats.includes(wanted)) throw new Refusal(`seat ${seat} is taken`);
        if (seats.length === 0 && wanted > 0) throw new Refusal('the first player takes seat 1');
        run.join(wanted);
      });
      return standing(context);
    },
  }),

  defineCommand({
    name: 'world.play leave',
    summary:
      'Takes a player out of the world. The first leaves last, and the world then runs by itself.',
    args: { seat: upToSeats },
    async run({ seat }, context) {
      playerRun(context, seat);
      await context.host.play.reseat((run) => {
        if (seat === 1 && run.simulation.seats.length > 1)
          throw new Refusal('the first player cannot leave before the others');
        run.leave(seat - 1);
      });
      return standing(context);
    },
  }),
];
