import { beforeAll, describe, expect, it } from 'vitest';

import { Refusal } from '../../src/shared/refusal';
import { StateHash } from '../../src/shared/sim/hash';
import {
  readRecording,
  type Recording,
  textOfRecording,
  ticksOf,
} from '../../src/shared/sim/recording/format';
import { Replay } from '../../src/shared/sim/recording/replay';
import { recordLongPlay } from '../support/long-play';

/** `KILN_REPLAY_TICKS=10000` plays all of the script. */
const TICKS = Number(process.env.KILN_REPLAY_TICKS ?? 1200);

describe('a recording of the long play', { timeout: 600_000 }, () => {
  let recording: Recording;
  const seen = new Set<string>();

  beforeAll(() => {
    // It looks at every tick, and the replay at none.
    recording = recordLongPlay(TICKS, 1, (simulation) => {
      for (const { mover, other } of simulation.contacts())
        seen.add(`${mover.kind} on ${other.kind}`);
      for (const { gait } of simulation.snapshot().characters) seen.add(gait);
      simulation.sceneryOf('').cast([0, 30, 0], 0.2, [0, -1, 0], 40);
    });
  }, 600_000);

  const changed = (change: object): string => JSON.stringify({ ...recording, ...change });

  it('uses most of the simulation', () => {
    expect([...seen]).toEqual(
      expect.arrayContaining([
        ...['field', 'collider', 'body'].map((kind) => `character on ${kind}`),
        ...['field', 'body', 'character'].map((kind) => `body on ${kind}`),
        ...['walk', 'run', 'jump', 'fall'],
      ]),
    );
    expect(new Set(recording.events.map(({ type }) => type))).toEqual(
      new Set(['input', 'edit', 'join', 'leave']),
    );
  });

  it('replays from its file to the same hash at every tick', async () => {
    const replay = await Replay.open(readRecording('a.json', textOfRecording(recording)));
    expect(await replay.run()).toBeUndefined();
    expect(replay.simulation.tick).toBe(TICKS);
  });

  it('names the first tick that differs', async () => {
    const { tick } = recording.events.find((event) => event.type === 'input' && event.tick > 30)!;
    const events = recording.events.filter((event) => event.tick !== tick);
    const replay = await Replay.open({ ...recording, events });
    expect(await replay.run()).toMatchObject({
      tick: tick + 1,
      recorded: recording.hashes.slice(8 * tick, 8 * tick + 8),
    });
  });

  it.each([
    [{ kilnRecording: 2 }, /format 2, which is newer/],
    [{ kilnRecording: undefined }, /not a recording/],
    [{ hashes: 'abc' }, /\/hashes: must be 8 hexadecimal digits/],
    [{ hashes: '0'.repeat(8_000_008) }, /at most 1,000,000 ticks/],
    [{ opening: { players: 5 } }, /\/opening\/players/],
    [
      { events: [{ tick: 0, type: 'input', seat: 0, input: [128, 0, 0, 0, 0] }] },
      /\/events\/0\/input\/0/,
    ],
    [{ events: [{ tick: 0, type: 'leave', seat: 4 }] }, /\/events\/0\/seat/],
    [{ events: [3, 2].map((tick) => ({ tick, type: 'leave', seat: 0 })) }, /\/events\/1\/tick/],
    [
      {
        events: [
          { tick: 0, type: 'edit', ops: [{ op: 'set', path: ['__proto__', 'a'], value: 1 }] },
        ],
      },
      /__proto__/,
    ],
  ])('is refused with a cause: %#', (change, cause) => {
    expect(() => readRecording('a.json', changed(change))).toThrow(cause);
  });

  it('is refused at every truncation', () => {
    const text = textOfRecording({
      ...recording,
      world: {},
      events: recording.events.slice(0, 1),
      hashes: '00000000',
    });
    expect(ticksOf(readRecording('a.json', text))).toBe(1);
    for (let end = 0; end < text.length - 1; end++)
      expect(() => readRecording('a.json', text.slice(0, end))).toThrow(Refusal);
  });

  it('with a bad world or a bad edit is refused by the replay', async () => {
    await expect(Replay.open({ ...recording, world: { kiln: 1 } })).rejects.toThrow(/creations/);
    const ops = [{ op: 'set', path: ['play', 'spawn'], value: 'nowhere' }] as const;
    const replay = await Replay.open({ ...recording, events: [{ tick: 0, type: 'edit', ops }] });
    await expect(replay.run()).rejects.toThrow(
      /the edit after tick 0: \/play\/spawn: no spawn point/,
    );
  });
});

it('a hash tells the last bit and the order of numbers, and not the sign of zero', () => {
  const hashOf = (...values: number[]): string => {
    const hash = new StateHash();
    hash.add(values);
    return hash.toString();
  };
  const lists = [
    [1, 2],
    [2, 1],
    [1, 2 + 2 ** -51],
    [1, -2],
    [1, 2, 0],
  ];
  expect(new Set(lists.map((list) => hashOf(...list).slice(0, 8))).size).toBe(lists.length);
  expect(hashOf(-0)).toBe(hashOf(0));
});
