import { writeBytes } from '../../main/files';
import type { CullMode } from '../../shared/protocol/messages';
import { type HeadlessOptions, runHeadless } from '../headless';
import { answer, type Printing } from '../terminal';

type Options = HeadlessOptions & Printing & { output?: string; cull?: CullMode; commands?: string };

export default async function counters(path: string, options: Options): Promise<void> {
  const { output, cull = 'occlusion', commands = '' } = options;
  const results = await runHeadless(
    path,
    `world.cull ${cull}\n${commands}\nworld.counters gpu`,
    options,
  );
  const { text, data } = results.at(-1)!;
  if (output !== undefined)
    await writeBytes(output, Buffer.from(`${JSON.stringify(data, null, 2)}\n`));
  answer(options, text, data);
}
