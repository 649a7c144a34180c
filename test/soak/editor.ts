/** Random work on a host with a view, and the same on a bare document that nothing disturbs. */
import { equal } from 'node:assert/strict';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';

import { runCommands } from '../../src/main/commands/run';
import { newJournalPath, recoveryFolder } from '../../src/main/edit/journal-file';
import { findLeftWork } from '../../src/main/edit/recovery';
import { WorldFile } from '../../src/main/edit/world-file';
import { editing, randomCommand, randomText, randomWorld } from '../support/random-edits';
import { around } from './gauges';

export function smallWorld(roll) {
  const small = (key, value) => (key === 'radius' ? 1 + (value % 3) : value);
  return randomText(JSON.parse(JSON.stringify(randomWorld(roll), small)), roll);
}

export class Editor {
  counts = { edits: 0, refused: 0, undos: 0, drags: 0, saves: 0, reloads: 0, kills: 0, losses: 0 };

  private isKillDue = false;

  constructor(
    private readonly opened,
    private readonly roll,
  ) {
    around(Worker.prototype, 'postMessage', (post, worker, request) => {
      post();
      if (!this.isKillDue || !request?.job) return;
      this.isKillDue = false;
      this.counts.kills++;
      // A warm thread may answer before it stops, and that answer is lost with it.
      void worker.removeAllListeners('message').terminate();
    });
  }

  get host() {
    return this.opened.host;
  }

  async run(text) {
    const { host, link } = this.opened;
    return (await runCommands(text, { host, strict: false, link: async () => link })).at(-1);
  }

  /** Opens the file anew with this text, and so with no history. */
  async begin(text) {
    writeFileSync(this.host.world.path, text);
    await this.host.open(this.host.world.path, 'discard');
    this.twin = editing(text);
    // The host's clipboard outlasts the opening, and the twin's does not.
    for (const each of [this, this.twin]) equal((await each.run('world.copy 0')).ok, true);
    // The document after each step of the history, by which undo is judged without any of Kiln's code.
    this.versions = [JSON.stringify(this.twin.edited.written)];
    this.at = 0;
  }

  async step() {
    const { chance } = this.roll;
    if (chance(0.012)) await this.reload();
    else if (chance(0.01)) await this.save();
    else if (chance(0.1)) await this.travel();
    else if (chance(0.04)) await this.drag();
    else await this.command();
    this.compare();
  }

  private compare() {
    const { edited } = this.host;
    const written = JSON.stringify(this.twin.edited.written);
    if (this.twin.edited.history.done.length > this.at)
      this.versions.splice(++this.at, Infinity, written);
    equal(JSON.stringify(edited.written), this.versions[this.at]);
  }

  /** The thread of the next bake job ends. */
  killWorker() {
    this.isKillDue = true;
  }

  async reload() {
    const text = smallWorld(this.roll);
    writeFileSync(this.host.world.path, text);
    await this.host.reload('discard');
    this.twin.edited.replaceText('Load the file', text);
    this.counts.reloads++;
    this.compare();
  }

  async save() {
    await this.host.save();
    equal(readFileSync(this.host.world.path, 'utf8'), this.twin.edited.text());
    this.counts.saves++;
  }

  /** What a crash now would leave to be restored. */
  async journalled() {
    const { path } = this.host.world;
    const [names, copy] = [readdirSync(recoveryFolder()), newJournalPath(path)];
    equal(names.length, 1, 'one journal');
    copyFileSync(join(recoveryFolder(), names[0]), copy);
    const [work] = await findLeftWork(new WorldFile(path, ''));
    rmSync(copy);
    return work.text;
  }

  private async travel() {
    const [command, by] = this.roll.chance(0.6) ? ['world.undo', -1] : ['world.redo', 1];
    for (let times = 1 + this.roll.below(3); times > 0 && this.versions[this.at + by]; times--) {
      equal((await this.run(command)).ok, true);
      await this.twin.run(command);
      this.at += by;
      this.counts.undos++;
    }
  }

  private async drag() {
    const { edited } = this.host;
    const name = this.roll.pick(Object.keys(edited.written.creations));
    if (!edited.written.creations[name]?.shapes?.length) return;
    const gesture = edited.begin('Drag');
    let ops;
    for (let move = 0; move < 3; move++) {
      ops = [
        { op: 'set', path: ['creations', name, 'shapes', 0, 'position'], value: this.roll.point() },
      ];
      edited.preview(gesture, ops);
      await this.opened.link.catchUp().catch(() => undefined);
    }
    this.counts.drags++;
    if (this.roll.chance(0.3)) return edited.cancel();
    edited.commit(gesture);
    this.counts.edits += Number(this.twin.edited.edit('Drag', ops));
  }

  private async command() {
    const [text, before] = [randomCommand(this.twin.edited, this.roll), this.twin.edited.written];
    const [result, wanted] = [await this.run(text), await this.twin.run(text)];
    equal(result.ok, wanted.ok, `${text}: ${result.text}; ${wanted.text}`);
    if (!result.ok) this.counts.refused++;
    else if (this.twin.edited.written !== before) this.counts.edits++;
  }
}
