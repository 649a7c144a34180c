import { once } from 'node:events';

import type { BakeOptions } from '../../main/bake/bakery';
import { Host } from '../../main/host';
import { SAMPLE_WORLD } from '../../main/paths';
import { serveEditor } from '../../main/serve/server';
import { answer, type Printing, say, sayMiss } from '../terminal';

/** Aborts when the user asks the program to stop. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort());
  return controller.signal;
}

/** Serves the editor for as long as `use` takes. */
export async function serving(
  path: string,
  options: BakeOptions & { port?: number },
  use: (address: string) => Promise<unknown>,
): Promise<void> {
  const host = await Host.open(path, { ...options, watch: true, onMiss: sayMiss });
  try {
    const server = await serveEditor(host, options.port ?? 0, process.env.KILN_DEV_SECRET);
    await use(server.address).finally(() => server.close());
  } finally {
    await host.close();
  }
}

export default function serve(
  path: string | undefined,
  options: BakeOptions & Printing & { port?: number },
): Promise<void> {
  return serving(path ?? SAMPLE_WORLD, options, (address) => {
    const stopped = once(interruption(), 'abort');
    answer(options, address, { address });
    say('Open that address in a browser with WebGPU, and keep it to yourself. Ctrl+C stops Kiln.');
    return stopped;
  });
}
