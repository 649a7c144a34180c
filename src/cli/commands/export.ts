import { dirname, resolve } from 'node:path';

import type { NamedFiles } from '../../main/assets/named-files';
import type { BakeOptions } from '../../main/bake/bakery';
import { WorldFile } from '../../main/edit/world-file';
import {
  type ExportOptions,
  type ExportReport,
  exportWorld,
  summaryOf,
} from '../../main/export/export';
import { formatOf } from '../../main/export/plan';
import { readText, readTextWithMark } from '../../main/files';
import { type OpenWorld, openWorld } from '../../main/open-world';
import { remembering } from '../../shared/document/export-schema';
import { plainCopy } from '../../shared/document/json';
import { readDocument } from '../../shared/document/read';
import { rewrite } from '../../shared/document/rewrite/rewrite';
import { messageOf } from '../../shared/refusal';
import { type BakedWorld, terminalBaker } from '../bake-world';
import { studioOnDawn } from '../dawn-studio';
import { interruption } from '../interruption';
import { answer, type Printing, printJson, say } from '../terminal';

type Options = ExportOptions & BakeOptions & Printing & { remember?: boolean; watch?: boolean };

/** The rest of the file stays as it is written. */
async function remember(path: string, { output, settings }: ExportReport): Promise<void> {
  const file = new WorldFile(path, await readTextWithMark(path));
  const { written, document } = readDocument(path, file.text);
  const value = plainCopy(remembering(document.export, formatOf(output), settings));
  await file.write(rewrite({ text: file.text, written }, { ...written, export: value }));
}

/** Exports one world after another, and says what it wrote. They share their bakes. */
function exporter(
  options: Options,
): (world: OpenWorld, files?: NamedFiles) => Promise<readonly string[]> {
  const bake = terminalBaker(options);
  return async (opened, files) => {
    const warnings = new Set<string>();
    let last: BakedWorld | undefined;
    const report = await exportWorld(opened, options, {
      async studio() {
        const { NamedFiles } = await import('../../main/assets/named-files');
        return studioOnDawn(files ?? new NamedFiles(resolve(dirname(opened.path)), options));
      },
      async bake(world) {
        await last?.save();
        last = await bake(world);
        for (const { message } of last.samplerWarnings) warnings.add(message);
        return last.bakes;
      },
    }).finally(() => last?.save());

    for (const warning of report.warnings) warnings.add(warning);
    if (options.remember) {
      // The files are written by now, so this is no refusal.
      await remember(opened.path, report).catch((error: unknown) =>
        warnings.add(`the settings are not remembered: ${messageOf(error)}`),
      );
    }
    for (const warning of warnings) say(`warning: ${warning}`);
    answer(options, summaryOf(report), { ...report, warnings: [...warnings] });
    return report.files;
  };
}

async function keepCurrent(path: string, options: Options): Promise<void> {
  // A slip in the name is refused. What is wrong within the file can be mended while Kiln waits.
  await readText(path);
  const { FollowedWorld } = await import('../follow-world');
  // An export that is under way leaves the last one in place, and its drafts go as the process ends.
  interruption().addEventListener('abort', () => process.exit());
  say(`Following ${path} and its files. Ctrl+C stops Kiln.`);
  new FollowedWorld(path, options, {
    make: exporter(options),
    warn: (message) => say(`warning: ${message}`),
    fail(message) {
      say(`${message}\nNothing was written. Kiln tries again at the next change.`);
      if (options.json) printJson({ error: message });
    },
  });
}

export default async function exportCommand(path: string, options: Options): Promise<void> {
  formatOf(options.output);
  if (options.watch) await keepCurrent(path, options);
  else await exporter(options)(await openWorld(path, options));
}
