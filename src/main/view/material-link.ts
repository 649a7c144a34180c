import { areSame } from '../../shared/causes';
import type { ViewApi, WorldApi } from '../../shared/protocol/messages';
import type { Calls } from '../../shared/protocol/port';
import type { Problem, Status } from '../../shared/protocol/status';
import type { Host } from '../host';
import { MaterialFeed } from '../materials/material-feed';
import type { Sources } from '../shaders/sources';
import { FaceFeed } from '../views/face-feed';

/** Keeps one view's images and shaders in step with the world. It works beside the rounds, so that no mesh waits for a decoder. */
export class MaterialLink {
  feed: MaterialFeed;
  faces: FaceFeed;

  /** Of the last send that was asked for. */
  private causes: readonly unknown[] = [];
  private opening: number | undefined;
  private isInUse = false;
  private isQueued = false;
  /** Counts the sends that have ended. */
  private sends = 0;
  private turn: Promise<unknown> = Promise.resolve();

  /** @param onSent The view has more than the last status told of. */
  constructor(
    private readonly host: Host,
    private readonly view: Calls<WorldApi & Pick<ViewApi, 'state'>>,
    private readonly sources: () => Sources,
    private readonly onSent: () => void,
  ) {
    this.feed = new MaterialFeed(view);
    this.faces = new FaceFeed(view);
  }

  get problems(): Problem[] {
    return [...this.feed.problems, ...this.faces.problems];
  }

  /** The view holds nothing any longer. */
  restart(wasLost: boolean): void {
    this.isQueued = false;
    this.turn = this.turn.then(() =>
      [this.feed, this.faces].forEach((each) => each.restart(wasLost)),
    );
    this.causes = [];
  }

  /** Starts a send, if anything has changed since the last. */
  follow(): void {
    const { opening, files } = this.host;
    const { materials } = files;
    const causes = [opening, materials.sections, materials, materials.version, this.sources()];
    if (areSame(causes, this.causes)) return;
    this.causes = causes;
    this.isInUse ||= this.hasFiles;
    if (!this.isInUse) this.opening = opening;
    if (this.isQueued || !this.isInUse) return;
    this.isQueued = true;
    // A send fails when the view has gone or has lost its device, and the view reports that itself.
    this.turn = this.turn.then(() => this.send()).catch(() => undefined);
  }

  /** After a change that the host does not hear of. With `pardon`, it tries again what has lost the device. */
  renew(pardon = false): Promise<void> {
    if (pardon)
      this.turn = this.turn.then(() =>
        [this.feed, this.faces].forEach(({ shaders }) => shaders.pardon()),
      );
    this.isQueued = false;
    this.causes = [];
    return this.settled();
  }

  async settled(): Promise<void> {
    let turn: Promise<unknown>;
    do {
      this.follow();
      await (turn = this.turn);
    } while (turn !== this.turn);
  }

  /** With the shaders' sliders, and with looks that also tell of the files. */
  inStatus(status: Status): Status {
    if (this.sends === 0) return status;
    const creations = status.creations.map((each) => ({
      ...each,
      look: `${each.look} ${this.sends}`,
    }));
    return {
      ...status,
      creations,
      materialShaders: this.feed.standings,
      paneShaders: this.faces.standings,
    };
  }

  /** A text counts as one. */
  private get hasFiles(): boolean {
    const { screens, decals } = this.host.world.document;
    return this.host.files.materials.names.size > 0 || (screens ?? decals) !== undefined;
  }

  private async send(): Promise<void> {
    this.isQueued = false;
    const isOff = (await this.view.state()).switches.materials === false;
    const { staged: world, opening, files } = this.host;
    const isNew = opening !== this.opening;
    if (isNew) [this.feed, this.faces] = [new MaterialFeed(this.view), new FaceFeed(this.view)];
    this.opening = opening;
    const document = isOff ? { ...world.document, materials: undefined } : world.document;
    this.isInUse = this.hasFiles;
    await this.feed.send({ ...world, document }, files.materials, this.sources());
    await this.faces.send(world, files.materials, this.sources());
    // These were there before the view was, so it takes a second loss to blame them.
    if (isNew) for (const { shaders } of [this.feed, this.faces]) shaders.excuse();
    this.sends++;
    this.onSent();
  }
}
