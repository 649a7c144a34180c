/** Monaco is most of the page's code, so the console's input waits for the world, unless it is asked for. */
import { mounted } from '../dock-control';
import { run } from '../session';
import { useEditor } from '../store';
import type { createConsoleInput } from './console-input';

/** From the host's first status. A first bake may take minutes. */
const LONGEST_WAIT_MS = 2000;

const worldShown = new Promise<void>((resolve) => {
  const stop = useEditor.subscribe(({ status }) => {
    if (!status) return;
    stop();
    setTimeout(resolve, status.progress ? LONGEST_WAIT_MS : 0);
  });
});

export function holdInput(holder: HTMLDivElement): () => void {
  let created: Promise<ReturnType<typeof createConsoleInput>> | undefined;
  let isHeld = true;
  const create = (): NonNullable<typeof created> =>
    (created ??= import('./console-input').then(
      (code) => (mounted.consoleInput = code.createConsoleInput(holder, (text) => void run(text))),
    ));
  const focus = (): void => void create().then((input) => input.focus());
  mounted.consoleInput = { focus };
  holder.addEventListener('click', focus, { once: true });
  void worldShown.then(() => (isHeld ? create() : undefined));
  return () => {
    isHeld = false;
    void created?.then((input) => input.dispose());
  };
}
