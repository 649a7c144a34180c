/** Answers go to standard output; progress and warnings go to standard error. */
import { SingleBar } from 'cli-progress';

import { causesOf, isUnexpected, type Miss, missText } from '../main/store/miss';
import type { Problem, Progress } from '../shared/protocol/status';

export interface Printing {
  readonly json?: boolean;
}

/** In columns. */
const WIDEST_BAR = 40;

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

const identityMisses = new Set<string>();

/** A first bake is no news, and nor is a new build for each creation that it meets. */
export function sayMiss(miss: Miss): void {
  const [{ part }] = miss.changes;
  if (part === 'new' || identityMisses.has(causesOf(miss))) return;
  if (part === 'identity') identityMisses.add(causesOf(miss));
  say(missText(miss));
}

export function sayUnexpectedMiss(miss: Miss): void {
  if (isUnexpected(miss)) sayMiss(miss);
}

/** The bar gives way to the figures, and the last column stays free so that the line never wraps. */
export function progressLine(
  { done, total }: Pick<Progress, 'done' | 'total'>,
  columns: number,
): string {
  const share = total > 0 ? done / total : 0;
  const percent = `${Math.floor(100 * share)}%`.padStart(4);
  const figures = `${percent} · ${String(done).padStart(String(total).length)}/${total} chunks`;
  const width = Math.min(WIDEST_BAR, columns - 1 - `Baking  ${figures}`.length);
  if (width < 1) return `Baking ${percent}`;
  return `Baking ${'█'.repeat(Math.round(share * width)).padEnd(width, '░')} ${figures}`;
}

/** Draws a bar while there is progress to show, on a terminal alone. */
export function showProgress(progress: Progress | undefined): void {
  if (!progress || !process.stderr.isTTY) return clearBar();
  if (!bar) {
    bar = new SingleBar({
      format: (_options, { value, total }) =>
        progressLine({ done: value, total }, process.stderr.columns || 80),
      clearOnComplete: true,
      linewrap: true,
    });
    bar.start(progress.total, progress.done);
  }
  bar.setTotal(progress.total);
  bar.update(progress.done);
}
