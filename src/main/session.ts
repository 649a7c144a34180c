import { dirname, resolve } from 'node:path';

import type { HostApi, ViewApi } from '../shared/protocol/messages';
import { connect, type Port } from '../shared/protocol/port';
import type { Context } from './commands/command';
import { runCommands } from './commands/run';
import { describeCommands } from './commands/table';
import { readFolder } from './files';
import type { Host } from './host';
import { ViewLink } from './view-link';

/** Serves the view at the other end of a port until it closes. Its commands act on that view. */
export function serveView(host: Host, port: Port): ViewLink {
  // A send fails when the view has gone or has lost its device, and the view reports that itself.
  const catchUp = (): void => void link.catchUp().catch(() => undefined);
  const context: Context = { host, strict: false, link: () => Promise.resolve(link) };
  const api: HostApi = {
    hello() {
      host.off('change', catchUp).on('change', catchUp);
      catchUp();
    },
    commands: describeCommands,
    folder: (path) => readFolder(resolve(dirname(host.world.path), String(path))),
    run: (text) => runCommands(String(text), context),
  };
  const link = new ViewLink(
    host,
    connect<ViewApi>(port, api, () => host.off('change', catchUp)),
  );
  return link;
}
