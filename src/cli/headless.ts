/** Joins a host and a view in one process, with no window. */
import type { BakeOptions } from '../main/bake/bakery';
import type { Context } from '../main/commands/command';
import { runCommands } from '../main/commands/run';
import { Host } from '../main/host';
import { entryNamed } from '../main/open-world';
import { serveView } from '../main/session';
import type { ViewLink } from '../main/view/view-link';
import { painterApi } from '../renderer/frame/materials/painter-api';
import { Viewer } from '../renderer/frame/viewer';
import { canonicalName } from '../shared/document/json';
import type { CommandResult, HostApi, Size, ViewState } from '../shared/protocol/messages';
import { connect, directChannel, type Remote } from '../shared/protocol/port';
import { describeFault } from '../shared/protocol/shaders';
import { Refusal } from '../shared/refusal';
import { poseOfCamera } from '../shared/views/camera-motion';
import { dawnDevice } from './dawn';
import { dawnHolder } from './dawn-holder';
import { sayUnexpectedMiss, showProgress, warn } from './terminal';
import { openVideo } from './video';

export interface HeadlessOptions extends BakeOptions {
  readonly camera?: string;
  readonly size: Size;
}

export class HeadlessContext implements Context {
  readonly strict = true;
  private viewer: Viewer | undefined;
  private started: Promise<ViewLink> | undefined;

  constructor(
    readonly host: Host,
    private readonly size: Size,
    private readonly camera: Pick<ViewState, 'camera' | 'pose' | 'override'> | undefined,
  ) {}

  get viewless(): boolean {
    return !this.started;
  }

  link(): Promise<ViewLink> {
    return (this.started ??= this.start());
  }

  async close(): Promise<void> {
    await this.host.close();
    this.viewer?.destroy();
  }

  private async start(): Promise<ViewLink> {
    const [hostEnd, viewEnd] = directChannel();
    const say = (message: string): void => warn([{ severity: 'warning', message }]);
    const viewer = (this.viewer = new Viewer(await dawnDevice(), this.size, {
      requestDevice: dawnDevice,
      openVideo,
      onRebuilt: () => remote.hello('lost'),
      sampleSlice: (request) => remote.slice(request),
      diagnose: (request) => remote.diagnose(request),
      onError: (message) => say(`GPU: ${message}`),
      onStatus: () => warn(link.problems),
      onShaders: ({ faults }) => faults.forEach((fault) => say(`shader ${describeFault(fault)}`)),
    }));
    const remote: Remote<HostApi> = connect<HostApi>(viewEnd, viewer);
    const link = serveView(this.host, hostEnd);
    await link.ready();
    if (this.camera) viewer.change(this.camera);
    return link;
  }
}

/** The caller closes it. */
export async function openHeadless(
  path: string,
  options: HeadlessOptions,
): Promise<HeadlessContext> {
  const host = await Host.open(path, { ...options, onMiss: sayUnexpectedMiss });
  host.sampling.holders.add(dawnHolder());
  host.painters.add(painterApi(dawnDevice));
  host.on('change', () => {
    showProgress(host.bakery.progress);
    if (!host.bakery.progress) warn(host.problems);
  });
  try {
    if (options.sampler) await host.sampling.choose(options.sampler);
    const { world } = host;
    const camera =
      options.camera === undefined
        ? undefined
        : entryNamed(world, 'camera', world.document.cameras, options.camera);
    const name = canonicalName(options.camera ?? '');
    const start = camera && {
      pose: poseOfCamera(camera, 0),
      camera: name,
      override: camera.move ? name : null,
    };
    return new HeadlessContext(host, options.size, start);
  } catch (error) {
    await host.close();
    throw error;
  }
}

/** Runs console text on a world, and refuses with the first command that fails. */
export async function runHeadless(
  path: string,
  text: string,
  options: HeadlessOptions,
  onAnswer?: (text: string) => void,
): Promise<CommandResult[]> {
  const context = await openHeadless(path, options);
  try {
    const results = await runCommands(
      text,
      context,
      (result) => result.ok && onAnswer?.(result.text),
    );
    const failure = results.find((result) => !result.ok);
    if (failure) throw new Refusal(failure.text);
    return results;
  } finally {
    await context.close();
  }
}
