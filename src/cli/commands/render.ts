import { asArgument } from '../../shared/protocol/console-text';
import type { ViewName } from '../../shared/protocol/messages';
import { type HeadlessOptions, runHeadless } from '../headless';
import { answer, type Printing } from '../terminal';

type Options = HeadlessOptions & Printing & { output: string; view?: ViewName };

export default async function render(path: string, options: Options): Promise<void> {
  const { output, view = 'off' } = options;
  const [, written] = await runHeadless(
    path,
    `world.debug-view ${view}; world.screenshot ${asArgument(output)}`,
    options,
  );
  answer(options, written.text, written.data);
}
