/** A host that is played in, with no GPU. */
import { onTestFinished } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { serveView } from '../../src/main/session';
import { DEFAULT_POSE } from '../../src/shared/geometry/pose';
import { connect, directChannel } from '../../src/shared/protocol/port';
import { scratchFolder } from './kiln';

/** With `watch` it is an editor's, and has a clock. A command that asks for a GPU fails. */
export async function openPlay(world, { watch = false, files = {} } = {}) {
  const scratch = scratchFolder();
  for (const [name, content] of Object.entries(files)) scratch.write(name, content);
  const host = await Host.open(scratch.write('w.world.json', world), { watch, threads: 1 });
  const links = [];
  const context = {
    host,
    strict: !watch,
    link: async () => links[0] ?? Promise.reject(new Error('a view was asked for')),
    get viewless() {
      return links.length === 0;
    },
  };
  onTestFinished(async () => {
    await Promise.all(links.map((link) => link.close()));
    await host.close('discard');
    scratch.remove();
  });

  /** Gives the last command's data, or rejects with its refusal. */
  async function run(text) {
    const result = (await runCommands(text, context)).at(-1);
    if (!result.ok) throw new Error(result.text);
    return result.data;
  }

  /** A view that draws nothing, and notes what it is told. */
  async function addView(own = {}) {
    const view = { held: { pose: DEFAULT_POSE, grid: true, switches: {} }, poses: [], meshes: [] };
    const api = {
      state: () => view.held,
      change: (changes) => void (view.held = { ...view.held, ...changes }),
      setPoses(poses) {
        view.poses.push(poses);
        if (poses?.camera) api.change({ pose: poses.camera.pose });
      },
      changeMeshes: (changes) => void view.meshes.push(changes),
      ...own,
    };
    const [hostEnd, viewEnd] = directChannel();
    const remote = connect(viewEnd, new Proxy(api, { get: (_, name) => api[name] ?? (() => []) }));
    const link = serveView(host, hostEnd);
    links.push(link);
    await remote.hello();
    await link.settled();
    return Object.assign(view, { remote, link });
  }

  const player = async () => (await run('world.bodies')).characters[0];
  return { host, scratch, run, addView, player };
}
