/** What one agent has open, and the work behind each of its tools. It knows nothing of the protocol. */
import { mkdtempSync, rmSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { untitledFile } from '../../main/edit/untitled';
import { causeOf } from '../../main/files';
import { asArgument } from '../../shared/protocol/console-text';
import type { CommandResult } from '../../shared/protocol/messages';
import type { Template } from '../../shared/protocol/workspace';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import type { HeadlessOptions } from '../headless';
import { imageOf, MOST_PIXELS } from './images';
import { summaryOfAll } from './summary';
import { type AgentWorld, attachWorld, startWorld } from './worlds';

/** In characters: about 3,000 of a model's tokens. */
export const LONGEST_ANSWER = 12_000;

export interface Reply {
  readonly answers: readonly string[];
  /** PNGs, in base64. */
  readonly images?: readonly string[];
  readonly failed?: boolean;
}

export type Unsaved = 'save' | 'discard' | undefined;

function replyOf(results: readonly CommandResult[]): Reply {
  return { answers: results.map(({ text }) => text), failed: results.some(({ ok }) => !ok) };
}

function succeeded(results: readonly CommandResult[]): CommandResult {
  const last = results.at(-1)!;
  if (!last.ok) throw new Refusal(last.text);
  return last;
}

async function writeTemplate(path: string, template: Template): Promise<void> {
  const { text } = await untitledFile(template);
  await writeFile(path, text, { flag: 'wx' }).catch((error: unknown) => {
    throw new Refusal(`${path}: cannot be made from a template: ${causeOf(error)}`);
  });
}

/** Its owner makes one call at a time. */
export class Desk {
  private world: AgentWorld | undefined;
  private scratch: string | undefined;
  private longAnswers = 0;

  constructor(private readonly options: HeadlessOptions) {}

  async start(
    path: string,
    template?: Template,
    options?: Partial<HeadlessOptions>,
  ): Promise<Reply> {
    await this.refuseUnsaved();
    if (template) await writeTemplate(path, template);
    return this.take(await startWorld(path, { ...this.options, ...options }));
  }

  async attach(editor: string | undefined): Promise<Reply> {
    await this.refuseUnsaved();
    return this.take(await attachWorld(editor));
  }

  async run(text: string, signal?: AbortSignal): Promise<Reply> {
    return replyOf(await this.opened().run(text, signal));
  }

  /** @param how What follows the path in `world.screenshot`. */
  async capture(before: string, how: string, signal: AbortSignal): Promise<Reply> {
    const world = this.opened();
    const folder = await mkdtemp(join(this.folder(), 'capture-'));
    try {
      const path = join(folder, 'frame.png');
      const command = `${before}\nworld.screenshot ${asArgument(path)} ${how}`;
      const { text, data } = succeeded(await world.run(command, signal));
      const paths = Array.isArray(data)
        ? (data as { path: string }[]).map((each) => each.path)
        : [path];
      const images = await Promise.all(
        paths.map((each) => imageOf(each, MOST_PIXELS / paths.length)),
      );
      const [{ step }] = images;
      const scale = step > 1 ? [`Shown at 1/${step} of its width and height.`] : [];
      const told = text.replaceAll(join(folder, '/'), '').replace(/^wrote /gm, '');
      return { answers: [told, ...scale], images: images.map(({ base64 }) => base64) };
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async stop(unsaved: Unsaved): Promise<Reply> {
    const world = this.opened();
    const saved = unsaved === 'save' ? [succeeded(await world.run('world.save')).text] : [];
    if (!unsaved) await this.refuseUnsaved();
    this.world = undefined;
    await world.leave(unsaved ? 'discard' : 'keep');
    return {
      answers: [...saved, world.isAttached ? 'detached; the editor stays open' : 'stopped'],
    };
  }

  /** One text. If it had to be shortened, it names a file that has all of it. */
  async shown(answers: readonly string[]): Promise<string> {
    const whole = answers.join('\n');
    if (whole.length <= LONGEST_ANSWER) return whole;
    const path = join(this.folder(), `answer-${++this.longAnswers}.txt`);
    await writeFile(path, whole);
    const note = `\nThat is a summary. Ask for a smaller part, or read all ${counted(whole.length, 'character')} in ${path}`;
    return summaryOfAll(answers, LONGEST_ANSWER - note.length) + note;
  }

  /** For the end of the process. A started world ends by itself then, and keeps its unsaved edits. */
  clear(): void {
    if (this.scratch) rmSync(this.scratch, { recursive: true, force: true });
  }

  async close(): Promise<void> {
    await this.world?.leave('keep');
  }

  private folder(): string {
    return (this.scratch ??= mkdtempSync(join(tmpdir(), 'kiln-agent-')));
  }

  private opened(): AgentWorld {
    if (!this.world) throw new Refusal('no world is open. Call "start" or "attach" first.');
    return this.world;
  }

  /** The last world is left only once the next is open, so a refusal changes nothing. */
  private async take(world: AgentWorld): Promise<Reply> {
    await this.world?.leave('keep');
    this.world = world;
    return this.run('world.status');
  }

  /** An editor keeps its own, and a process that has ended has left its own for the editor. */
  private async refuseUnsaved(): Promise<void> {
    if (!this.world || this.world.isAttached) return;
    const [status] = await this.world.run('world.status').catch(() => []);
    if ((status?.data as { dirty: boolean } | undefined)?.dirty)
      throw new Refusal(
        'the open world has unsaved edits. Call "stop" with "unsaved": "save" or "discard".',
      );
  }
}
