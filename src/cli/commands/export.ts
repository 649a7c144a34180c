import type { BakeOptions } from '../../main/bake/bakery';
import { type ExportOptions, exportWorld, formatOf } from '../../main/export/export';
import { counted, rounded } from '../../shared/wording';
import { bakeWorld } from '../bake-world';
import { answer, type Printing, say } from '../terminal';

type Options = ExportOptions & BakeOptions & Printing & { creation?: string };

export default async function exportCommand(path: string, options: Options): Promise<void> {
  // A wrong name is refused before a long bake, not after it.
  formatOf(options.output);
  const { world, bakes, warnings, save } = await bakeWorld(path, options);
  const report = await exportWorld(world, bakes, options).finally(save);
  for (const warning of report.warnings) say(`warning: ${warning}`);

  const { output, triangles, placements, bytes, units, up } = report;
  const text =
    `wrote ${output}: ${counted(triangles, 'triangle')}, ${counted(placements, 'placement')}, ` +
    `${rounded(bytes / 2 ** 20)} MB, in ${units} with ${up.toUpperCase()} up`;
  answer(options, text, {
    ...report,
    warnings: [...warnings.map(({ message }) => message), ...report.warnings],
  });
}
