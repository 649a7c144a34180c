/** The commands for the sky and the time of day. */
import type { PhysicalSky, Sky } from '../../../shared/document/look/sky';
import type { Op } from '../../../shared/protocol/edits';
import { Refusal } from '../../../shared/refusal';
import { beamsOf } from '../../../shared/sky/suns';
import { clockOf, rounded } from '../../../shared/wording';
import { type Argument, number, optional } from '../arguments';
import { type Answer, defineCommand } from '../command';
import { switchCommand } from './switch';

const clockTime: Argument<number> = {
  wanted: 'hours from 0 to 24, such as 18.5 or 18:30',
  read(token) {
    const [, hours, minutes] = /^(\d\d?):([0-5]\d)$/.exec(token.text) ?? [];
    const value = hours ? Number(hours) + Number(minutes) / 60 : token.value;
    return number(0, 24).read({ ...token, value });
  },
};

function opToSet(sky: Sky | undefined, time: number): Op {
  if (!sky) return { op: 'set', path: ['sky'], value: { type: 'physical', time } };
  if (sky.type === 'physical') return { op: 'set', path: ['sky', 'time'], value: time };
  throw new Refusal(`a ${sky.type} sky has no time of day. Only a physical one has.`);
}

function almanacOf(sky: PhysicalSky, time: number): Answer {
  const orbs = Object.entries(beamsOf(sky)).map(([name, { direction, color, illuminance }]) => {
    const elevation = (Math.asin(-direction[1]) * 180) / Math.PI;
    return [name, { elevation, direction, color, illuminance }] as const;
  });
  const phrases = orbs.map(
    ([name, { elevation, illuminance }]) =>
      `the ${name} is ${Math.abs(elevation).toFixed(1)}° ${elevation < 0 ? 'down' : 'up'} and gives ${rounded(illuminance)} lux`,
  );
  return {
    text: `${clockOf(time)}: ${phrases.join('; ')}`,
    data: { time, ...Object.fromEntries(orbs) },
  };
}

export const skyCommands = [
  switchCommand('sky', 'the sky and its light, but not its sun,', ({ type, layers }) =>
    [type, ...(layers as string[])].join(', '),
  ),

  defineCommand({
    name: 'world.time',
    summary:
      'Sets the time of day, which is an edit of the world. A world with no sky gets a physical one. Says where the sun and the moon stand.',
    args: { time: optional(clockTime) },
    run({ time }, { host }) {
      const skyNow = (): Sky | undefined => host.edited.document.sky;
      if (time !== undefined) host.edit('Set the time of day', [opToSet(skyNow(), time)]);
      const sky = skyNow();
      return sky?.type === 'physical' && sky.time !== undefined
        ? almanacOf(sky, sky.time)
        : { text: 'the sky has no time of day', data: { time: null } };
    },
  }),
];
