import { deepEqual } from 'node:assert/strict';

import { z } from 'zod';

import { EditedDocument } from '../../../src/main/edit/edited-document';
import { readDocument } from '../../../src/shared/document/read';
import { parseText } from '../../../src/shared/document/text';
import { readRecording, textOfRecording } from '../../../src/shared/sim/recording/format';
import { Replay } from '../../../src/shared/sim/recording/replay';
import everything from '../../fixtures/format-1/everything.world.json?raw';
import walk from '../../fixtures/format-1/walk.replay.json?raw';
import { randomText, randomWorld } from '../../support/random-edits';
import { mutatedJson, mutatedText } from '../mutate';
import { isTaken } from '../verdict';

const NOBODY = { committed() {}, changed() {} };

/** A world that opens can be edited, and saved as what it then is. */
export function world() {
  const { creations, ...rest } = parseText('', everything);
  const withoutParents = (key, value) => (['parent', 'slot'].includes(key) ? undefined : value);
  const parts = [
    ...Object.values(creations).flatMap(({ shapes, ...keys }) =>
      shapes.map((node) => ({
        materials: { clay: {} },
        creations: { a: { ...keys, shapes: [node] } },
      })),
    ),
    ...Object.entries(rest).map(([key, part]) => ({
      creations: {},
      [key]: JSON.parse(JSON.stringify(part, withoutParents)),
    })),
  ];
  const damaged = (roll) => {
    if (roll.chance(0.01)) return mutatedJson({ creations, ...rest }, roll);
    if (roll.chance(0.8)) return mutatedJson({ kiln: 1, ...roll.pick(parts) }, roll);
    return mutatedText(randomText(randomWorld(roll), roll), roll);
  };
  return async (roll) => {
    const text = damaged(roll);
    let edited;
    if (!(await isTaken(() => (edited = new EditedDocument('w.json', text, NOBODY))))) return false;
    edited.edit('Units', [{ op: 'set', path: ['units'], value: 'km' }]);
    const saved = readDocument('w.json', edited.text()).written;
    deepEqual(JSON.stringify(saved), JSON.stringify(edited.written));
    return true;
  };
}

/** A recording that is read is written back the same. One in fifty of those is played too. */
export function recording() {
  // Each read makes its schemas anew, and compiling them would take most of the time.
  z.config({ jitless: true });
  const whole = JSON.parse(walk);
  const kinds = new Map(whole.events.map((event) => [event.type, event]));
  const events = [...kinds.values()].map((event, i) => ({ ...event, tick: i >> 1 }));
  const short = { ...whole, events, hashes: whole.hashes.slice(0, 24) };
  return (roll, number) =>
    isTaken(async () => {
      const read = readRecording(
        'a.json',
        mutatedJson(roll.chance(0.8) ? { ...short, world: {} } : short, roll),
      );
      if (number % 50 > 0) return;
      deepEqual(readRecording('a.json', textOfRecording(read)), read);
      const replay = await Replay.open(read.world.kiln ? read : { ...read, world: whole.world });
      while (!replay.isOver && replay.simulation.tick < 3) await replay.step();
    });
}
