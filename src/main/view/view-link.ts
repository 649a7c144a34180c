import { setTimeout as delay } from 'node:timers/promises';

import type { ViewApi } from '../../shared/protocol/messages';
import type { Remote } from '../../shared/protocol/port';
import type { Problem } from '../../shared/protocol/status';
import type { Host } from '../host';
import { PoseFeed } from '../play/pose-feed';
import { ShaderLink } from '../shaders/shader-link';
import { FarLinks } from '../views/far-links';
import { fogProblemsOf } from './fog-problems';
import { MaterialLink } from './material-link';
import { WorldFeed } from './world-feed';

/** Between rounds while chunks are landing, so that they travel in batches. */
const PAUSE_MS = 40;

/**
 * Keeps one view in step with the host. It sends what the view lacks, and waits for each message
 * to be taken before the next, so a slow view gets fewer and larger ones and never a backlog.
 */
export class ViewLink {
  readonly shaders: ShaderLink;
  readonly materials: MaterialLink;
  readonly poses: PoseFeed;

  private readonly far: FarLinks;
  /** Since the view last held nothing. */
  private sent: WorldFeed | undefined;
  private wasLost = false;
  /** The round that has yet to begin, and the end of all that have. */
  private queued: Promise<void> | undefined;
  private running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    readonly view: Remote<ViewApi>,
  ) {
    this.shaders = new ShaderLink(view, host.options.watch === true, this.nudge);
    this.materials = new MaterialLink(host, view, () => this.shaders.sources, this.nudge);
    this.far = new FarLinks(host, view, () => this.shaders.sources, this.nudge);
    this.poses = new PoseFeed(host, view);
  }

  /** What only this view suffers from. */
  get problems(): Problem[] {
    return [
      ...(this.sent?.errors ?? []).map((message): Problem => ({ severity: 'error', message })),
      ...this.materials.problems,
      ...this.far.problems,
      ...fogProblemsOf(this.host.world.document.fogVolumes),
    ];
  }

  /** The view holds nothing any longer. */
  restart(cause?: 'lost'): void {
    this.sent = undefined;
    this.wasLost = cause === 'lost';
  }

  /** Resolves when the view has all that the host had at the call. */
  catchUp(): Promise<void> {
    if (this.queued) return this.queued;
    const round = (this.queued = this.running.then(() => {
      this.queued = undefined;
      return this.sendRound();
    }));
    const rest = (): unknown => this.sent?.meshes.isStreaming && delay(PAUSE_MS);
    this.running = round.then(rest, rest);
    return round;
  }

  /** A send fails when the view has gone or has lost its device, and the view reports that itself. */
  readonly nudge = (): void => void this.catchUp().catch(() => undefined);

  /** Resolves when the view has the open world, whether or not its meshes are there. */
  async ready(): Promise<void> {
    await this.host.loaded();
    await this.catchUp();
  }

  /** Resolves when nothing is being baked, and the view has every mesh with its levels, and every material. */
  async settled(): Promise<void> {
    do {
      await this.host.bakery.settled();
      await this.host.far.settled();
      await this.sent?.meshes.refined();
      await this.catchUp();
      await this.materials.settled();
      await this.far.settled();
    } while (!this.sent?.meshes.isSettled || !this.far.isSettled);
    // It tells of the materials' files.
    await this.queued;
  }

  close(): Promise<void> {
    this.host.play.leave(this);
    return this.shaders.close();
  }

  private async sendRound(): Promise<void> {
    const { host, view } = this;
    const isNew = !this.sent;
    const sent = (this.sent ??= new WorldFeed(host, view, this.nudge));
    // An editor's first meshes do not wait for the folders of shaders to be read and watched.
    const isOpening = isNew && !this.wasLost && host.options.watch === true;
    if (isNew) {
      host.play.audience.add(this);
      const { quality } = host.options;
      if (quality && !this.wasLost) await view.change({ quality });
      await this.shaders.start(this.wasLost);
      if (!isOpening) await this.shaders.takeUp(this.wasLost);
      this.materials.restart(this.wasLost);
      this.poses.restart();
      this.far.restart();
    }
    host.far.follow();
    this.materials.follow();

    // Read together, so that the status never tells of a bake that the meshes have yet to show.
    const { opening, status } = host;
    await sent.send(opening, host.far.linksOf(host));
    if (isOpening) await this.shaders.takeUp(false);
    await this.far.send();
    await this.poses.send();
    const problems = [...status.problems, ...this.problems];
    await view.setStatus(this.materials.inStatus({ ...status, problems }));
  }
}
