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
    'Holds the player\'s controls, such as `{"forward": 1, "run": true}`, until the next call; or for exactly TICKS, which it ' +
    'waits for, or steps in a pause. `forward` and `right` go from -1 to 1, and `run` and `jump` are true or false. ' +
    '`heading` and `pitch` say where to look, in degrees to the left of -Z and upward.',
  args: { controls: object, ticks: optional(wholeNumber(LIMITS.ticks)) },
  async run({ controls, ticks }, context) {
    const { data, error } = controlsSchema.safeParse(controls);
    if (error) {
      const [{ path, message }] = error.issues;
      const keys = Object.keys(controlsSchema.shape).join(', ');
      throw new Refusal(`world.input: ${[...path, message].join(': ')}. The controls are ${keys}.`);
    }
    const run = playerRun(context);
    if (run.isReplaying) throw new Refusal('a replay has the controls');
    const { heading, pitch, ...held } = data;
    const { look } = run.seat;
    run.seat.look = {
      heading:
        heading === undefined
          ? look.heading
          : heading - run.simulation.snapshot().characters[0].bearing,
      pitch: pitch ?? look.pitch,
    };
    run.seat.script(held, ticks);
    const [{ play }, goal] = [context.host, run.tick + (ticks ?? 0)];
    await (play.paused ? play.step(ticks ?? 0) : play.pass(ticks ?? 0));
    return reachedTick(context, run, goal);
  },
});
