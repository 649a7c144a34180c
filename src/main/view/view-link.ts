import { setTimeout as delay } from 'node:timers/promises';

import type { ViewApi } from '../../shared/protocol/messages';
import type { Remote } from '../../shared/protocol/port';
import type { Problem } from '../../shared/protocol/status';
import { messageOf } from '../../shared/refusal';
import type { Host } from '../host';
import { PoseFeed } from '../play/pose-feed';
import { ShaderLink } from '../shaders/shader-link';
import { fogProblemsOf } from './fog-problems';
import { MaterialLink } from './material-link';
import { MeshFeed } from './mesh-feed';
import { MotionFeed } from './motion-feed';
import { PlacementFeed } from './placement-feed';
import { causesOfScene, sceneOf } from './scene';

/** Between rounds while chunks are landing, so that they travel in batches. */
const PAUSE_MS = 40;

/** What the view has been sent since it last held nothing. */
interface Sent {
  readonly meshes: MeshFeed;
  readonly placements: PlacementFeed;
  readonly motion: MotionFeed;
  scene: readonly unknown[];
  /** Why the view could not take the placements. */
  refusal?: string;
}

/**
 * Keeps one view in step with the host. It sends what the view lacks, and waits for each message
 * to be taken before the next, so a slow view gets fewer and larger ones and never a backlog.
 */
export class ViewLink {
  readonly shaders: ShaderLink;
  readonly materials: MaterialLink;
  readonly poses: PoseFeed;

  private sent: Sent | undefined;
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
    this.poses = new PoseFeed(host, view);
  }

  /** What only this view suffers from. */
  get problems(): Problem[] {
    const { meshes, refusal } = this.sent ?? {};
    const errors = [...(meshes?.problems ?? []), ...(refusal ? [refusal] : [])];
    return [
      ...errors.map((message): Problem => ({ severity: 'error', message })),
      ...this.materials.feed.problems,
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
      await this.sent?.meshes.refined();
      await this.catchUp();
      await this.materials.settled();
    } while (!this.sent?.meshes.isSettled);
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
    const sent = (this.sent ??= {
      meshes: new MeshFeed(host, view, this.nudge),
      placements: new PlacementFeed(),
      motion: new MotionFeed(),
      scene: [],
    });
    if (isNew) {
      host.play.audience.add(this);
      const { quality } = host.options;
      if (quality && !this.wasLost) await view.change({ quality });
      await this.shaders.start(this.wasLost);
      this.materials.restart(this.wasLost);
      this.poses.restart();
    }
    this.materials.follow();

    // Read together, so that the status never tells of a bake that the meshes have yet to show.
    const { staged: world, opening, status } = host;
    const causes = causesOfScene(world, opening);
    const plan = sent.motion.next(world.document, host.edited.placements);
    const isOutdated =
      causes.length !== sent.scene.length || causes.some((cause, i) => cause !== sent.scene[i]);
    sent.scene = causes;
    // Meshes go ahead of placements, whose records then get their bounds as they are made.
    await Promise.all([isOutdated && view.setScene(sceneOf(world, opening)), sent.meshes.send()]);
    const changes = sent.placements.next(world.placed, opening);
    if (changes)
      sent.refusal = await view.changePlacements(changes).then(() => undefined, messageOf);
    if (plan) await view.setMotion(plan);
    await this.poses.send();
    const problems = [...status.problems, ...this.problems];
    await view.setStatus(this.materials.inStatus({ ...status, problems }));
  }
}
