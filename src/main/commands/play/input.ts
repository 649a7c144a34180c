import { z } from 'zod';

import { LIMITS } from '../../../shared/limits';
import { STEEPEST_LOOK } from '../../../shared/play/follow-camera';
import { Refusal } from '../../../shared/refusal';
import { object, optional, wholeNumber } from '../arguments';
import { defineCommand } from '../command';
import { playerRun, reachedTick } from './running';

const stick = z.number().min(-1).max(1);

const controlsSchema = z
  .strictObject({
    seat: z.int().min(1).max(LIMITS.seats),
    forward: stick,
    right: stick,
    run: z.boolean(),
    jump: z.boolean(),
    heading: z.number().min(-3600).max(3600),
    pitch: z.number().min(-STEEPEST_LOOK).max(STEEPEST_LOOK),
  })
  .partial();

export const inputCommand = defineCommand({
  name: 'world.input',
  summary:
    'Holds a player\'s controls, such as `{"forward": 1, "run": true}`, until the next call; or for exactly TICKS, which it ' +
    'waits for, or steps in a pause. `forward` and `right` go from -1 to 1, and `run` and `jump` are true or false. ' +
    '`heading` and `pitch` say where to look, in degrees to the left of -Z and upward. ' +
    '`seat` names another player than the first.',
  args: { controls: object, ticks: optional(wholeNumber(LIMITS.ticks)) },
  async run({ controls, ticks }, context) {
    const { data, error } = controlsSchema.safeParse(controls);
    if (error) {
      const [{ path, message }] = error.issues;
      const keys = Object.keys(controlsSchema.shape).join(', ');
      throw new Refusal(`world.input: ${[...path, message].join(': ')}. The controls are ${keys}.`);
    }
    const { seat: number = 1, heading, pitch, ...held } = data;
    const run = playerRun(context, number);
    if (run.isReplaying) throw new Refusal('a replay has the controls');
    const seat = run.seats[number - 1];
    const { look } = seat;
    const { bearing } = run.simulation
      .snapshot()
      .characters.find((each) => each.seat === number - 1)!;
    seat.look = {
      heading: heading === undefined ? look.heading : heading - bearing,
      pitch: pitch ?? look.pitch,
    };
    seat.script(held, ticks);
    const [{ play }, goal] = [context.host, run.tick + (ticks ?? 0)];
    await (play.paused ? play.step(ticks ?? 0) : play.pass(ticks ?? 0));
    return reachedTick(context, run, goal);
  },
});
