import { existsSync } from 'node:fs';

import type { Command } from 'commander';

import type { HostOptions } from '../../main/host';
import { findChromium } from '../../main/launch/chromium';
import { obtainElectron } from '../../main/launch/electron-binary';
import { chromiumWindow, electronWindow, hasDisplay } from '../../main/launch/windows';
import { openWorld } from '../../main/open-world';
import { SAMPLE_WORLD } from '../../main/paths';
import { Refusal } from '../../shared/refusal';
import { quoted, suggestion } from '../../shared/wording';
import { interruption } from '../interruption';
import { say } from '../terminal';
import serve, { serving } from './serve';

type Options = HostOptions & { browser?: boolean };

const INSTEAD = 'Opening a Chromium window instead; "kiln --browser" goes straight to one.';

/** Whether the editor ran in Electron. If not, it has said why. */
async function ranInElectron(world: string, options: Options): Promise<boolean> {
  // A refusal belongs on this terminal, and should not wait for a download.
  await openWorld(world);
  const search = obtainElectron(say);
  if ('missing' in search) {
    say(`Electron is not available: ${search.missing}\n${INSTEAD}`);
    return false;
  }
  const { cell, threads, sampler, cache, cacheDir, cacheSize, cacheMemory, allow } = options;
  const launch = { world, cell, threads, sampler, cache, cacheDir, cacheSize, cacheMemory, allow };
  const failure = await electronWindow(
    search.binary,
    { ...launch, quality: options.quality },
    interruption(),
  );
  if (failure) say(`Electron ${failure}\n${INSTEAD}`);
  return !failure;
}

export default async function open(
  path: string | undefined,
  options: Options,
  program: Command,
): Promise<void> {
  if (path !== undefined && /^[a-z-]+$/.test(path) && !existsSync(path)) {
    const names = program.commands.map((command) => command.name());
    program.error(
      `error: ${quoted(path)} is neither a file nor a command. ${suggestion(path, names)}`,
    );
  }
  if (program.args.length > 1)
    program.error(`error: an editor opens one world, so ${quoted(program.args[1])} is too many`);
  const world = path ?? SAMPLE_WORLD;
  if (!hasDisplay()) {
    say('There is no display, so Kiln serves the editor.');
    return serve(world, options);
  }
  if (!options.browser && (await ranInElectron(world, options))) return;

  const chromium = findChromium();
  if (!chromium) {
    say('No Chromium or Chrome was found (KILN_CHROMIUM names one), so Kiln serves the editor.');
    return serve(world, options);
  }
  await serving(world, options, async (address) => {
    const failure = await chromiumWindow(chromium, address, interruption());
    if (failure) throw new Refusal(`${chromium} ${failure}\nTry "kiln serve".`);
  });
}
