import { resolve } from 'node:path';

import { glazed } from '../shared/document/glass-solids';
import { callLimiter } from '../shared/protocol/call-rate';
import type { MirrorApi } from '../shared/protocol/edits';
import type { HostApi, ViewApi } from '../shared/protocol/messages';
import type { PlayApi } from '../shared/protocol/play';
import { connect, type Port, type Remote } from '../shared/protocol/port';
import type { SamplerApi } from '../shared/protocol/sampler';
import type { PainterApi } from '../shared/protocol/texels';
import { guarded } from './call-arguments';
import type { Context } from './commands/command';
import { runCommands } from './commands/run';
import { describeCommands } from './commands/table';
import { MirrorLink } from './edit/mirror-link';
import { readFolder } from './files';
import type { Host } from './host';
import { entryNamed } from './open-world';
import { QueryLink } from './query/query-link';
import { sliceOf } from './slice/slicer';
import { sketchOf } from './view/sketch';
import { ViewLink } from './view/view-link';
import { paneText, savePane } from './views/pane-files';
import { workspaceApi } from './workspace';

/** Serves the view at the other end of a port until it closes. Its commands act on that view. */
export function serveView(host: Host, port: Port): ViewLink {
  const context: Context = { host, strict: false, link: () => Promise.resolve(link) };
  const mirror = new MirrorLink(host, (update) => remote.updateDocument(update));
  const queries = new QueryLink(host);
  const api: HostApi & PlayApi = {
    hello(cause) {
      host.off('change', link.nudge).on('change', link.nudge);
      link.restart(cause);
      link.nudge();
    },
    offerSampler() {
      host.sampling.holders.add(remote);
      host.painters.add(remote);
    },
    lookFrom: (eye) => host.lookFrom(eye),
    shaderText: (file) => link.shaders.text(file),
    saveShader: async (file, text) => void (await link.shaders.save(file, text)),
    paneText: (file) => paneText(host, file),
    async savePane(file, text) {
      await savePane(host, file, text);
      await link.materials.settled();
    },
    sketch: (name) =>
      sketchOf(
        name,
        glazed(
          entryNamed(host.world, 'creation', host.world.document.creations, name),
          host.world.document.materials,
        ),
      ),
    slice: (request) => sliceOf(host, request),
    steer: (steering) => link.poses.steer(steering),
    async diagnose(request) {
      const evidence = await (await import('./diagnostics/diagnose')).diagnose(host, request);
      return evidence.edition === request.known ? null : evidence;
    },
    commands: describeCommands,
    folder: (path) => readFolder(resolve(host.folder, path)),
    run: (text) => runCommands(text, context).finally(mirror.flush),
  };
  const offered = { ...api, ...mirror.api, ...queries.api, ...workspaceApi(host) };
  const remote: Remote<ViewApi & MirrorApi & SamplerApi & PainterApi> = connect(
    port,
    guarded(offered, callLimiter()),
    () => {
      host.off('change', link.nudge);
      host.sampling.holders.delete(remote);
      host.painters.delete(remote);
      void link.close();
      mirror.close();
      queries.close();
    },
  );
  const link = new ViewLink(host, remote);
  return link;
}
