import { dirname, resolve } from 'node:path';

import type { BakeOptions } from '../../main/bake/bakery';
import { WorldFile } from '../../main/edit/world-file';
import {
  type ExportOptions,
  type ExportReport,
  exportWorld,
  summaryOf,
} from '../../main/export/export';
import { formatOf } from '../../main/export/plan';
import type { Studio } from '../../main/export/textures/painter';
import { readTextWithMark } from '../../main/files';
import { openWorld } from '../../main/open-world';
import { remembering } from '../../shared/document/export-schema';
import { plainCopy } from '../../shared/document/json';
import { readDocument } from '../../shared/document/read';
import { rewrite } from '../../shared/document/rewrite/rewrite';
import { messageOf } from '../../shared/refusal';
import { type BakedWorld, terminalBaker } from '../bake-world';
import { answer, type Printing, say } from '../terminal';

type Options = ExportOptions & BakeOptions & Printing & { remember?: boolean };

/** The rest of the file stays as it is written. */
async function remember(path: string, { output, settings }: ExportReport): Promise<void> {
  const file = new WorldFile(path, await readTextWithMark(path));
  const { written, document } = readDocument(path, file.text);
  const value = plainCopy(remembering(document.export, formatOf(output), settings));
  await file.write(rewrite({ text: file.text, written }, { ...written, export: value }));
}

async function studioOnDawn(path: string, options: Options): Promise<Studio> {
  const [{ NamedFiles }, { painterApi }, { dawnDevice }] = await Promise.all([
    import('../../main/assets/named-files'),
    import('../../renderer/frame/materials/painter-api'),
    import('../dawn'),
  ]);
  return {
    gpu: painterApi(dawnDevice),
    files: new NamedFiles(resolve(dirname(path)), options).materials,
  };
}

export default async function exportCommand(path: string, options: Options): Promise<void> {
  formatOf(options.output);
  const bake = terminalBaker(options);
  const warnings = new Set<string>();
  let last: BakedWorld | undefined;
  const report = await exportWorld(await openWorld(path, options), options, {
    studio: () => studioOnDawn(path, options),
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
    await remember(path, report).catch((error: unknown) =>
      warnings.add(`the settings are not remembered: ${messageOf(error)}`),
    );
  }
  for (const warning of warnings) say(`warning: ${warning}`);
  answer(options, summaryOf(report), { ...report, warnings: [...warnings] });
}
