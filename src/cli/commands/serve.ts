import { once } from 'node:events';

import type { BakeOptions } from '../../main/bake/bakery';
import { offerControl } from '../../main/control/server';
import { Host } from '../../main/host';
import { SAMPLE_WORLD } from '../../main/paths';
import { serveEditor } from '../../main/serve/server';
import { interruption } from '../interruption';
import { answer, type Printing, say, sayMiss } from '../terminal';

/** Serves the editor for as long as `use` takes. */
export async function serving(
  path: string,
  options: BakeOptions & { port?: number },
  use: (address: string) => Promise<unknown>,
): Promise<void> {
  const host = await Host.open(path, { ...options, watch: true, onMiss: sayMiss });
  try {
    const server = await serveEditor(host, options.port ?? 0, process.env.KILN_DEV_SECRET);
    const control = await offerControl(host, (message) => say(`warning: ${message}`));
    await use(server.address).finally(() => {
      control.close();
      server.close();
    });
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
