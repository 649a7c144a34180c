/** One world of a simulation: its scenery, its places and portals, and the bodies and characters that it names. */
import type { Riding } from '../document/motion/riding';
import type { Placed } from '../document/placements';
import { DEFAULT_PLAY, type PlaySettings } from '../document/play/settings';
import { DOWN } from '../geometry/vector';
import { AT_REST } from '../motion/rig';
import { LIMITS } from '../limits';
import { rectangleOf, uprightIn } from '../views/faces';
import type { Mover } from './mover';
import { Places } from './places';
import type { Door } from './portals/doors';
import { depthOf, Hollows } from './portals/hollows';
import { Mount, type Support } from './portals/mount';
import { Portal } from './portals/portal';
import { Roster } from './roster';
import { Scenery } from './scenery/scenery';
import type { PlayedWorld } from './worlds';

/** In metres, under the lowest placement's origin. */
const ABYSS_DEPTH = 50;

export class Realm {
  readonly scenery = new Scenery();
  readonly roster: Roster;
  settings: PlaySettings = DEFAULT_PLAY;
  places!: Places;
  portals: readonly Portal[] = [];

  private readonly hollows = new Hollows();
  /** The ends of portals that lie in it. */
  private mounts: Mount[] = [];
  private placed: readonly Placed[] = [];
  private byId: Map<number, Placed> | undefined;
  private lowest = 0;

  constructor(readonly key: string) {
    this.roster = new Roster(key);
  }

  get faults(): string[] {
    return [...this.scenery.field.faults, ...this.roster.faults];
  }

  /**
   * @param height The players'.
   * @param time In seconds.
   */
  update(
    { document, placed }: PlayedWorld,
    doors: readonly Door[],
    height: number,
    time: number,
  ): void {
    const { roster, scenery } = this;
    roster.update(document, placed);
    this.settings = document.play ?? DEFAULT_PLAY;
    [this.placed, this.byId, this.mounts] = [placed, undefined, []];
    const fixed = placed.filter(({ id }) => !roster.carrierOf(id));
    scenery.update(document, fixed, time, this.hollows.of(document, fixed, doors, height));
    this.places = new Places(document, (parent) => this.supportOf({ parent })?.at);
    this.lowest = placed.reduce((least, { toWorld }) => Math.min(least, toWorld.origin[1]), 0);
  }

  /** Once every realm has been updated. */
  hang(doors: readonly Door[], height: number, realms: ReadonlyMap<string, Realm>): void {
    this.portals = doors.map((door) => {
      const { name, opening, to } = door;
      const mount = this.mount(opening, (outer) => rectangleOf(opening, outer));
      const exit = to && {
        world: to.world,
        mount: realms
          .get(to.world)!
          .mount(to.exit, (outer) => ({ frame: uprightIn(outer, to.exit.own), half: mount.half })),
      };
      const isHollow = opening.parent !== undefined && !mount.support.body;
      return new Portal(name, mount, isHollow ? depthOf(door, mount.frame.z, height) : 0, exit);
    });
  }

  /** Moves the platforms, and the portals, to where they are at the end of the tick. */
  advance(): void {
    this.scenery.advance();
    for (const mount of this.mounts) mount.advance();
  }

  /** Without `abyss`, a deep pit is not one: there must be nothing beneath. */
  hasLost({ centre }: Mover): boolean {
    const { abyss } = this.settings;
    if (Math.max(Math.abs(centre[0]), Math.abs(centre[1]), Math.abs(centre[2])) > LIMITS.metres)
      return true;
    if (abyss !== undefined) return centre[1] < abyss;
    return (
      centre[1] < this.lowest - ABYSS_DEPTH &&
      !this.scenery.cast(centre, 0, DOWN, LIMITS.queryMetres)
    );
  }

  private mount(riding: Riding, place: ConstructorParameters<typeof Mount>[1]): Mount {
    this.mounts.push(new Mount(this.supportOf(riding)!, place));
    return this.mounts.at(-1)!;
  }

  /** Nothing if the parent is hidden. */
  private supportOf({ parent: id, slot }: Riding): Support | undefined {
    if (id === undefined) return { at: () => AT_REST };
    const parent = (this.byId ??= new Map(this.placed.map((each) => [each.id, each]))).get(id);
    if (!parent) return undefined;
    const body = this.roster.carrierOf(id);
    if (!body) {
      const [platform, rest] = [
        this.scenery.platforms.of(id, slot),
        { frame: parent.toWorld, epoch: 0 },
      ];
      return { at: () => platform?.now ?? rest };
    }
    const at: Support['at'] = () => {
      const { world, crossing } = body.whereabouts;
      const epoch = body.epoch + (crossing?.count ?? 0);
      return world === this.key ? { frame: this.roster.frameOf(parent), epoch } : undefined;
    };
    return { at, body };
  }
}
