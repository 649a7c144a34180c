/** What the commands of play share. */
import { LIMITS } from '../../../shared/limits';
import { Refusal } from '../../../shared/refusal';
import type { Run, RunOptions } from '../../play/run';
import { type Argument, number } from '../arguments';
import { type Answer, type Context, readyView } from '../command';

export const NOT_PLAYING = 'nothing is being played. Start with "world.play start".';

/** A seat, or a number of players. */
export const upToSeats: Argument<number> = {
  wanted: `a whole number from 1 to ${LIMITS.seats}`,
  read: (token) =>
    Number.isInteger(token.value) ? number(1, LIMITS.seats).read(token) : undefined,
};

/** A script need not start the simulation. It then has no player. */
export async function running({ host, strict }: Context): Promise<Run> {
  if (host.play.run) return host.play.run;
  if (!strict) throw new Refusal(NOT_PLAYING);
  return host.play.start({ camera: 'free', players: 0 });
}

/** The editor's own camera. A script's start does not depend on whether it has a view. */
export async function startFrom(context: Context, isForced = false): Promise<RunOptions['from']> {
  if (!isForced && (context.strict || context.viewless)) return undefined;
  const { poses } = await readyView(context);
  return { pose: await poses.ownCamera(), isForced };
}

/** @param seat From 1. */
export function playerRun({ host }: Context, seat?: number): Run {
  const { run } = host.play;
  if (!run?.hasPlayer) throw new Refusal('there is no player. Start with "world.play start".');
  if (seat !== undefined && !run.simulation.seats.includes(seat - 1))
    throw new Refusal(`seat ${seat} is empty. Take it with "world.play join ${seat}".`);
  return run;
}

/** Refuses if the run has stopped short of it. */
export function reachedTick({ host }: Context, run: Run, goal: number): Answer {
  const { tick } = run;
  if (host.play.run !== run && tick < goal)
    throw new Refusal(host.play.faults[0] ?? `play stopped at tick ${tick}`);
  return { text: `tick ${tick}`, data: { settled: true, tick } };
}

export async function passTicks(
  ticks: number,
  context: Context,
  signal: AbortSignal,
): Promise<Answer> {
  const { play } = context.host;
  if (play.paused && ticks > 0)
    throw new Refusal(`play is paused. Use "world.rate step ${ticks}" or "world.rate resume".`);
  const run = await running(context);
  const goal = run.tick + ticks;
  await play.pass(ticks, signal);
  return reachedTick(context, run, goal);
}
