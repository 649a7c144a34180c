import { dirname, resolve } from 'node:path';

import type { MirrorApi } from '../shared/protocol/edits';
import type { HostApi, ViewApi } from '../shared/protocol/messages';
import { connect, type Port, type Remote } from '../shared/protocol/port';
import type { Context } from './commands/command';
import { runCommands } from './commands/run';
import { describeCommands } from './commands/table';
import { MirrorLink } from './edit/mirror-link';
import { readFolder } from './files';
import type { Host } from './host';
import { ViewLink } from './view-link';

/** Serves the view at the other end of a port until it closes. Its commands act on that view. */
export function serveView(host: Host, port: Port): ViewLink {
  // A send fails when the view has gone or has lost its device, and the view reports that itself.
  const catchUp = (): void => void link.catchUp().catch(() => undefined);
  const context: Context = { host, strict: false, link: () => Promise.resolve(link) };
  const mirror = new MirrorLink(host, (update) => remote.updateDocument(update));
  const api: HostApi = {
    hello() {
      host.off('change', catchUp).on('change', catchUp);
      catchUp();
    },
    commands: describeCommands,
    folder: (path) => readFolder(resolve(dirname(host.world.path), String(path))),
    run: (text) => runCommands(String(text), context).finally(mirror.flush),
  };
  const remote: Remote<ViewApi & MirrorApi> = connect(port, { ...api, ...mirror.api }, () => {
    host.off('change', catchUp);
    mirror.close();
  });
  const link = new ViewLink(host, remote);
  return link;
}
