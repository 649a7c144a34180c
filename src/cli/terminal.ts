/** Answers go to standard output; progress and warnings go to standard error. */
import { Presets, SingleBar } from 'cli-progress';

import type { Problem, Progress } from '../shared/protocol/status';

export interface Printing {
  readonly json?: boolean;
}

let bar: SingleBar | undefined;

function clearBar(): void {
  bar?.stop();
  bar = undefined;
}

export function say(line: string): void {
  clearBar();
  process.stderr.write(`${line}\n`);
}

export function print(line: string): void {
  clearBar();
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function answer({ json }: Printing, text: string, data: unknown): void {
  if (json) printJson(data);
  else print(text);
}

const warned = new Set<string>();

/** Says each warning once. */
export function warn(problems: readonly Problem[]): void {
  for (const { severity, message } of problems) {
    if (severity !== 'warning' || warned.has(message)) continue;
    warned.add(message);
    say(`warning: ${message}`);
  }
}

/** Draws a bar while there is progress to show, on a terminal alone. */
export function showProgress(progress: Progress | undefined): void {
  if (!progress || !process.stderr.isTTY) return clearBar();
  if (!bar) {
    const format = 'Baking {bar} {percentage}% · {value}/{total} chunks';
    bar = new SingleBar(
      { format, clearOnComplete: true, emptyOnZero: true, linewrap: true },
      Presets.shades_classic,
    );
    bar.start(progress.total, progress.done);
  }
  bar.setTotal(progress.total);
  bar.update(progress.done);
}
