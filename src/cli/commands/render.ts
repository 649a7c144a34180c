import { asArgument } from '../../shared/protocol/console-text';
import type { ViewName } from '../../shared/protocol/messages';
import { type HeadlessOptions, runHeadless } from '../headless';
import { answer, type Printing } from '../terminal';

interface Options extends HeadlessOptions, Printing {
  readonly output: string;
  readonly view?: ViewName;
  readonly indirect: boolean;
  readonly reference?: boolean;
  readonly paths?: number;
  readonly frames?: number;
  readonly seconds?: number;
}

export default async function render(path: string, options: Options): Promise<void> {
  const { output, view = 'off', indirect, reference, paths, frames, seconds } = options;
  const commands = [
    `world.debug-view ${view}`,
    !indirect && 'world.indirect off',
    (reference ?? paths) && `world.reference on ${paths ?? ''}`,
    !frames && seconds !== undefined && `world.preview ${seconds}`,
    frames
      ? `world.frames ${asArgument(output)} ${frames} ${seconds ?? ''}`
      : `world.screenshot ${asArgument(output)}`,
  ];
  const written = (await runHeadless(path, commands.filter(Boolean).join(';'), options)).at(-1)!;
  answer(options, written.text, written.data);
}
