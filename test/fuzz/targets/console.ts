import { equal } from 'node:assert/strict';

import { runCommands } from '../../../src/main/commands/run';
import { COMMANDS } from '../../../src/main/commands/table';
import { readDocument } from '../../../src/shared/document/read';
import { asArgument, parseConsoleText } from '../../../src/shared/protocol/console-text';
import { Refusal } from '../../../src/shared/refusal';
import { randomCommand } from '../../support/random-edits';
import { mutatedText, oddValue } from '../mutate';
import { checkWording, isTaken } from '../verdict';
import { faults, openHost, rewind, WORLD } from './host';

const WORDS = [
  ...'a b n0 n1 n2 0 3 1 0.5 main arm wave on off --json ; / /placements /placements/1'.split(' '),
  ...'/creations/a /creations/a/shapes /creations/a/shapes/1 /creations/a/clips/wave'.split(' '),
  ...'/creations/a/slots/arm /materials/a /lights/0 /cameras/main /kiln radius position shapes'.split(
    ' ',
  ),
  ...'[0,1,0] [0,5,0] [0,-1,0] {} {"position":[1,2,3]} {"shape":"sphere","radius":1}'.split(' '),
];

/** Any command of the table, with arguments that mostly fit it. */
function anyCommand(roll) {
  const { name, args } = roll.pick(COMMANDS);
  const given = Object.values(args).map((argument) => {
    if (argument.optional && roll.chance(0.3)) return '';
    for (let tries = 0; ; tries++) {
      const word = roll.chance(0.2)
        ? JSON.stringify(oddValue(roll))
        : roll.pick(argument.choices ?? WORDS);
      if (
        tries === 8 ||
        argument.read(parseConsoleText(`_ ${word} _`)[0][1] ?? { text: '' }) !== undefined
      )
        return word;
    }
  });
  return [name, ...given].join(' ');
}

export async function consoleText() {
  const host = await openHost();
  const context = { host, strict: false, link: () => Promise.reject(new Refusal('no view')) };
  return async (roll, number) => {
    if (number % 20 === 0) {
      const saved = readDocument('w.json', host.edited.text()).written;
      const written = JSON.stringify(host.edited.written);
      equal(rewind(host), WORLD, 'undo leads back to the file');
      equal(JSON.stringify(saved), written, 'a save holds every edit');
    }
    const isSound = host.edited.written.creations.a && roll.chance(0.4);
    const valid = isSound ? randomCommand(host.edited, roll) : anyCommand(roll);
    const text = roll.chance(0.6) ? mutatedText(valid, roll, WORDS) : valid;
    await isTaken(() => parseConsoleText(text));
    equal(parseConsoleText(`say ${asArgument(text)}`)[0][1].text, text, 'any text can be quoted');

    const before = host.edited.written;
    const results = await runCommands(text, context);
    const [fault] = faults.splice(0);
    if (fault) throw new Error(`${text.slice(0, 200)}\n${fault.stack}`);
    const refusal = results.find(({ ok }) => !ok);
    if (refusal) checkWording(refusal.text);
    if (refusal === results[0]) equal(host.edited.written, before, 'a refusal changes nothing');
    return !refusal;
  };
}
