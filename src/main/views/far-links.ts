/** Keeps one view in step with the worlds that openings lead to. */
import type { ViewApi, WorldApi } from '../../shared/protocol/messages';
import type { Calls, Remote } from '../../shared/protocol/port';
import type { Problem } from '../../shared/protocol/status';
import type { Host } from '../host';
import type { Sources } from '../shaders/sources';
import { MaterialLink } from '../view/material-link';
import { WorldFeed } from '../view/world-feed';

interface Link {
  readonly host: Host;
  readonly feed: WorldFeed;
  readonly materials: MaterialLink;
}

type FarView = Calls<WorldApi & Pick<ViewApi, 'state'>>;

/** Calls about one world. Those of a link that has been dropped must not reach whichever has its key now. */
function farView(view: Remote<ViewApi>, key: string, isCurrent: () => boolean): FarView {
  const call = (name: keyof FarView, args: unknown[]): Promise<unknown> => {
    if (!isCurrent()) return Promise.reject(new Error('the world has been closed'));
    return name === 'state' ? view.state() : view.tellFarWorld(key, name, args);
  };
  return new Proxy({} as FarView, {
    get:
      (_, name: keyof FarView) =>
      (...args: unknown[]) =>
        call(name, args),
  });
}

export class FarLinks {
  /** By the world's key. */
  private readonly links = new Map<string, Link>();

  /** @param onSent The view has more than the last status told of. */
  constructor(
    private readonly home: Host,
    private readonly view: Remote<ViewApi>,
    private readonly sources: () => Sources,
    private readonly onSent: () => void,
  ) {}

  /** None stops a picture of the open world. */
  get problems(): Problem[] {
    return [...this.links.values()].flatMap(({ host, feed, materials }) => [
      ...feed.errors.map((error): Problem => ({
        severity: 'warning',
        message: `${host.world.path}: ${error}`,
      })),
      ...materials.problems,
    ]);
  }

  get isSettled(): boolean {
    return [...this.home.far.hosts].every(([key, host]) => {
      const link = this.links.get(key);
      return link?.host === host && link.feed.meshes.isSettled;
    });
  }

  /** The view holds nothing any longer. */
  restart(): void {
    this.links.clear();
  }

  async settled(): Promise<void> {
    for (const { feed, materials } of this.links.values()) {
      await feed.meshes.refined();
      await materials.settled();
    }
  }

  async send(): Promise<void> {
    const { home, links } = this;
    const gone = [...links].filter(([key, { host }]) => home.far.hosts.get(key) !== host);
    for (const [key] of gone) links.delete(key);
    if (gone.length > 0) await this.view.keepFarWorlds([...links.keys()]);
    for (const [key, host] of [...home.far.hosts]) {
      const { feed, materials } = links.get(key) ?? this.open(key, host);
      await feed.send(home.opening, home.far.linksOf(host));
      materials.follow();
    }
  }

  private open(key: string, host: Host): Link {
    const view = farView(this.view, key, () => this.links.get(key) === link);
    const link: Link = {
      host,
      feed: new WorldFeed(host, view, this.onSent),
      materials: new MaterialLink(host, view, this.sources, this.onSent),
    };
    this.links.set(key, link);
    return link;
  }
}
