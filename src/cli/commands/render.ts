import { asArgument } from '../../shared/protocol/console-text';
import type { ViewName } from '../../shared/protocol/messages';
import { type HeadlessOptions, runHeadless } from '../headless';
import { answer, type Printing } from '../terminal';

type Options = HeadlessOptions &
  Printing & { output: string; view?: ViewName; reference?: boolean; paths?: number };

export default async function render(path: string, options: Options): Promise<void> {
  const { output, view = 'off', reference, paths } = options;
  const tracing = reference || paths ? [`world.reference on ${paths ?? ''}`] : [];
  const commands = [
    `world.debug-view ${view}`,
    ...tracing,
    `world.screenshot ${asArgument(output)}`,
  ];
  const written = (await runHeadless(path, commands.join(';'), options)).at(-1)!;
  answer(options, written.text, written.data);
}
