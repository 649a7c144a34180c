/** The flags that several commands share. A value that does not fit is wrong usage. */
import { type Command, InvalidArgumentError, Option } from 'commander';

import { DEFAULT_CACHE_MEGABYTES, DEFAULT_MEMORY_MEGABYTES } from '../main/store/options';
import { parseLength } from '../shared/document/units';
import { LIMITS } from '../shared/limits';
import { QUALITIES } from '../shared/protocol/features';
import type { Size } from '../shared/protocol/messages';
import { parseSize, SIZE_WANTED } from '../shared/protocol/picture-size';
import { SAMPLERS } from '../shared/protocol/sampler';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function metres(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a length in metres, such as 0.01.');
}

export function cells(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be a share of a cell from 0 to 1, such as 0.01.');
}

export function seconds(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= LIMITS.seconds)
    return Number(text);
  throw new InvalidArgumentError('It must be a time in seconds, such as 2.5.');
}

export function length(text: string): number {
  const parsed = parseLength(text, 'm') ?? 0;
  if (parsed > 0) return parsed;
  throw new InvalidArgumentError('It must be a length, such as 0.8mm, or 0.0008 in metres.');
}

function size(text: string): Size {
  const parsed = parseSize(text);
  if (parsed) return parsed;
  throw new InvalidArgumentError(`It must be ${SIZE_WANTED}.`);
}

/** One of some names, in any letter case. */
export function choice(flags: string, description: string, names: readonly string[]): Option {
  return new Option(flags, description).choices(names).argParser((text) => {
    if (names.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`It must be one of ${names.join(', ')}.`);
  });
}

export function withAllowFlag(command: Command): Command {
  return command.option(
    '--allow <folder>',
    'let the world name files in this folder too (may be repeated)',
    (folder, earlier: string[] = []) => [...earlier, folder],
  );
}

export function withBakeFlags(command: Command): Command {
  return withAllowFlag(command)
    .option('--cell <metres>', "bake every creation at this cell, not at the file's", metres)
    .option(
      '--threads <n>',
      'bake on this many threads (default: one for each core, up to 16)',
      wholeNumber(1, 256),
    )
    .addOption(
      choice(
        '--sampler <name>',
        "what samples the field (default: cpu, or an editor's last choice)",
        SAMPLERS,
      ),
    )
    .option('--cache-dir <folder>', "keep baked meshes here (default: in the user's cache folder)")
    .option(
      '--cache-size <megabytes>',
      `the most that they may take (default: ${DEFAULT_CACHE_MEGABYTES})`,
      wholeNumber(1, 1e9),
    )
    .option(
      '--cache-memory <megabytes>',
      `the most memory for meshes that are no longer shown (default: ${DEFAULT_MEMORY_MEGABYTES})`,
      wholeNumber(0, 1e9),
    )
    .option('--no-cache', 'neither read nor write stored meshes');
}

export function withQualityFlag(command: Command): Command {
  return command.addOption(
    choice('--quality <preset>', 'how much work goes into a frame (default: what suits the GPU)', [
      'auto',
      ...QUALITIES,
    ]),
  );
}

export function withViewFlags(command: Command, width = 1280, height = 720): Command {
  return withQualityFlag(command)
    .option(
      '--camera <name>',
      "one of the world's cameras (default: main, the first, or all of the world)",
    )
    .addOption(
      new Option('--size <WxH>', 'of the picture')
        .argParser(size)
        .default({ width, height }, `${width}x${height}`),
    );
}

export function withJsonFlag(command: Command): Command {
  return command.option('--json', 'print one JSON value');
}
