/** A journal is damaged from one line on. All the work before that line can be restored. */
import { equal, ok } from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';

import { newJournalPath, recoveryFolder } from '../../../src/main/edit/journal-file';
import { findLeftWork, replayJournal } from '../../../src/main/edit/recovery';
import { WorldFile } from '../../../src/main/edit/world-file';
import { readDocument } from '../../../src/shared/document/read';
import { parseText } from '../../../src/shared/document/text';
import { applyOps } from '../../../src/shared/protocol/edits';
import journalText from '../../fixtures/format-1/unsaved.journal?raw';
import { mutatedJson } from '../mutate';

function isJson(line) {
  try {
    return JSON.parse(line) !== undefined;
  } catch {
    return false;
  }
}

export function journal() {
  const lines = journalText.trimEnd().split('\n');
  const records = lines.map((line) => JSON.parse(line));
  const versions = [parseText('', records[0].text)];
  for (const { ops } of records.slice(1)) versions.push(applyOps(versions.at(-1), ops));
  const file = new WorldFile('w.world.json', '');
  const path = newJournalPath(file.path);
  mkdirSync(recoveryFolder(), { recursive: true });

  const found = async (content) => (writeFileSync(path, content), (await findLeftWork(file))[0]);
  const replayed = (content) =>
    Promise.resolve(content)
      .then(replayJournal)
      .catch(() => undefined);

  return async (roll, number) => {
    const at = roll.below(lines.length);
    const damaged = mutatedJson(records[at], roll);
    const after = lines.slice(at + 1, at + 1 + roll.below(3));
    const content = [...lines.slice(0, at), damaged, ...after].join('\n');
    const work = await (number % 50 === 0 ? found : replayed)(content);
    if (at > 0) ok(work, 'the work is offered');
    if (!work) return false;
    // It throws if a restore would be refused.
    const restored = JSON.stringify(readDocument('w.json', work.text).written);
    const stopsThere = restored === JSON.stringify(versions[at - 1]);
    // Damage that leaves a line well formed may be another edit, which nothing can tell from a true one.
    if (at > 0 && !isJson(damaged.split('\n')[0]))
      equal(stopsThere, true, 'every edit before the damage');
    return !stopsThere;
  };
}
