import { setTimeout as delay } from 'node:timers/promises';

import type { ShownMesh, ViewApi } from '../shared/protocol/messages';
import type { Remote } from '../shared/protocol/port';
import type { Bake } from './bake/bake';
import type { Host } from './host';
import type { OpenWorld } from './open-world';
import { sceneOf } from './scene';

/** About 16 MB, which a view takes in without stalling. */
const CHUNKS_PER_MESSAGE = 192;

/** Between rounds while chunks are landing, so that they travel in batches. */
const PAUSE_MS = 40;

/**
 * Keeps one view in step with the host. It sends what the view lacks, and waits for each message
 * to be taken before the next, so a slow view gets fewer and larger ones and never a backlog.
 */
export class ViewLink {
  private world: OpenWorld | undefined;
  private shown = '';
  /** For each bake that the view holds, how many of its chunks. */
  private sent = new Map<Bake, number>();
  private stale = false;
  private sending: Promise<void> | undefined;

  constructor(
    private readonly host: Host,
    readonly view: Remote<ViewApi>,
  ) {}

  /** Resolves when the view has all that the host had at the call. */
  catchUp(): Promise<void> {
    this.stale = true;
    return (this.sending ??= this.sendWhileStale().finally(() => (this.sending = undefined)));
  }

  /** Resolves when the view has the open world, whether or not its meshes are there. */
  async ready(): Promise<void> {
    await this.host.loaded();
    await this.sendScene();
  }

  private async sendWhileStale(): Promise<void> {
    while (this.stale) {
      this.stale = false;
      await this.sendRound();
      if (this.host.bakery.progress) await delay(PAUSE_MS);
    }
  }

  private async sendScene(): Promise<void> {
    if (this.world === this.host.world) return;
    this.world = this.host.world;
    await this.view.setScene(sceneOf(this.world, this.host.opening));
  }

  private async sendRound(): Promise<void> {
    const { bakery, status } = this.host;
    const bakes = new Set<Bake>();
    const meshes = [...bakery.bakes.keys()].flatMap((creation): ShownMesh[] => {
      const bake = bakery.shown(creation);
      if (!bake?.facts || !bake.bounds) return [];
      bakes.add(bake);
      return [{ creation, bake: bake.id, palette: bake.facts.palette, bounds: bake.bounds }];
    });

    await this.sendScene();
    // Chunks go first: a replacement is then whole in the view at the moment it is shown.
    for (const bake of bakes) await this.sendChunks(bake);
    const shown = JSON.stringify([meshes, !status.progress, this.host.opening]);
    if (shown !== this.shown) await this.view.showMeshes(meshes, !status.progress);
    this.shown = shown;
    this.sent = new Map([...this.sent].filter(([bake]) => bakes.has(bake)));
    await this.view.setStatus(status);
  }

  private async sendChunks(bake: Bake): Promise<void> {
    const unsent = bake.landed.slice(this.sent.get(bake));
    this.sent.set(bake, bake.landed.length);
    for (let first = 0; first < unsent.length; first += CHUNKS_PER_MESSAGE) {
      await this.view.addChunks(bake.id, unsent.slice(first, first + CHUNKS_PER_MESSAGE));
    }
  }
}
