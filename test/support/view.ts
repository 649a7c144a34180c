/** A host and a view on Dawn, in this process. With no adapter, opening one fails. */
import { onTestFinished, vi } from 'vitest';

import { dawnDevice } from '../../src/cli/dawn';
import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { serveView } from '../../src/main/session';
import { Viewer } from '../../src/renderer/frame/viewer';
import { connect, directChannel } from '../../src/shared/protocol/port';
import { scratchFolder } from './kiln';

/** Dawn compiles a pipeline again only if the device has none like it, so both outlive their test. */
const spares = [];

function keepDevice(viewer, programs) {
  const { device } = viewer;
  vi.spyOn(device, 'destroy').mockImplementation(() => spares.push({ device, programs }));
  viewer.destroy();
  vi.restoreAllMocks();
}

/**
 * It closes when the test ends, and fails the test if the GPU found fault with anything.
 * Bounced light takes a software GPU many seconds, so it is switched off unless `bounces` is set.
 */
export async function openView(
  world,
  {
    width = 96,
    height = 64,
    watch = false,
    pageBytes,
    files = {},
    bounces = false,
    openVideo,
    options,
  } = {},
) {
  const scratch = scratchFolder();
  for (const [name, content] of Object.entries(files)) scratch.write(name, content);
  const host = await Host.open(scratch.write('w.world.json', world), {
    watch,
    threads: 1,
    ...options,
  });
  const [hostEnd, viewEnd] = directChannel();
  const faults = [];
  const spare = spares.pop();
  const viewer = new Viewer(
    spare?.device ?? (await dawnDevice()),
    { width, height },
    {
      pageBytes,
      openVideo,
      requestDevice: dawnDevice,
      onRebuilt: () => remote.hello('lost'),
      sampleSlice: (request) => remote.slice(request),
      diagnose: (request) => remote.diagnose(request),
      onError: (message) => faults.push(message),
    },
  );
  const remote = connect(viewEnd, viewer);
  const link = serveView(host, hostEnd);
  onTestFinished(async () => {
    await link.close();
    await host.close('discard');
    if (viewer.renderer) keepDevice(viewer, [spare?.programs, viewer.renderer.kit.programs]);
    else viewer.destroy();
    scratch.remove();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
  await remote.hello();
  await link.settled();
  viewer.change({ grid: false, switches: bounces ? {} : { indirect: false } });

  /** Gives the last command's data, once the view has caught up. It rejects with any refusal. */
  async function run(text) {
    const result = (await runCommands(text, { host, strict: true, link: async () => link })).at(-1);
    if (!result.ok) throw new Error(result.text);
    await link.settled();
    return result.data;
  }
  return { host, link, viewer, scratch, run };
}

export function differingPixels(a, b) {
  const [first, second] = [a, b].map(({ rgba }) => new Uint32Array(rgba.buffer));
  return (
    first.filter((pixel, i) => pixel !== second[i]).length + Math.abs(first.length - second.length)
  );
}

export const colorAt = ({ rgba, width }, x, y) => [
  ...rgba.subarray(4 * (y * width + x)).slice(0, 3),
];

/** Walls and lumps on a grid, turned, stretched and mirrored. No two touch. */
export function town(count, origin = [0, 0, 0]) {
  const side = Math.ceil(Math.sqrt(count));
  const at = (...point) => point.map((value, i) => value + origin[i]);
  return {
    materials: { red: { color: '#c33' } },
    creations: {
      wall: { cell: 0.2, shapes: [{ shape: 'box', size: [2.6, 4, 0.8], position: [0, 2, 0] }] },
      lump: {
        cell: 0.06,
        shapes: [
          { shape: 'sphere', radius: 0.7, position: [0, 0.7, 0], material: 'red' },
          { shape: 'torus', radius: 0.8, tube: 0.2, position: [0.2, 1, 0], smooth: 0.2 },
        ],
      },
    },
    placements: Array.from({ length: count }, (_, id) => ({
      id,
      creation: id % 3 === 0 ? 'wall' : 'lump',
      position: at(4 * ((id % side) - side / 2) + 2, 0, -4 * Math.floor(id / side)),
      rotation: [0, (id * 37) % 360, 0],
      scale: [id % 4 === 1 ? -1 : 1, 1 + (id % 5) / 4, 1],
    })),
    cameras: { main: { position: at(0, 1.5, 6), target: at(0, 1.5, -10), fov: 50 } },
  };
}
