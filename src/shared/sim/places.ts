/** Spawn points and teleports, wherever their parents have taken them. */
import type { Spawn, Teleport } from '../document/play/places';
import type { World } from '../document/schema';
import { type Affine, affineOf, compose, inverse, mapPoint, rigidPartOf } from '../geometry/affine';
import { centredBox } from '../geometry/box';
import { spanWithin } from '../geometry/ray';
import { scaled, subtract, type Vector } from '../geometry/vector';
import type { Mover } from './mover';
import type { Support } from './portals/mount';

/** Nothing for a placement that is hidden. */
export type Anchors = (id: number) => Support['at'] | undefined;

/** At the time of asking. Nothing while it hangs on a body that is in another world. */
type Place = () => Affine | undefined;

/** The empties that a world with no `spawns` is played from. */
const STARTING = /spawn|start/i;

function placeOf(entry: Spawn, anchors: Anchors): Place | undefined {
  const own = affineOf(entry);
  if (entry.parent === undefined) return () => own;
  const outer = anchors(entry.parent);
  if (!outer) return undefined;
  return () => {
    const frame = outer()?.frame;
    return frame && compose(frame, own);
  };
}

function placesOf(
  entries: Readonly<Record<string, Spawn>> = {},
  anchors: Anchors,
): Map<string, Place> {
  return new Map(
    Object.entries(entries).flatMap(([name, entry]) => {
      const place = placeOf(entry, anchors);
      return place ? [[name, place] as const] : [];
    }),
  );
}

/** Whether the way between two points leads in from outside, if only to pass through. */
function enters(size: Vector, from: Vector, to: Vector): boolean {
  const ray = { origin: from, direction: subtract(to, from) };
  const span = spanWithin(ray, centredBox(scaled(size, 1 / 2)), [0, 1]);
  return span !== undefined && span[0] > 0;
}

export class Places {
  private readonly named: ReadonlyMap<string, Place>;
  private readonly starts: readonly Place[];
  private readonly teleports: { entry: Teleport; place: Place; target: Place; before?: Affine }[] =
    [];

  constructor({ spawns, empties, teleports = {}, play }: World, anchors: Anchors) {
    const [own, others] = [placesOf(spawns, anchors), placesOf(empties, anchors)];
    this.named = new Map([...others, ...own]);
    const names =
      own.size > 0 ? [...own.keys()] : [...others.keys()].filter((name) => STARTING.test(name));
    const first = play?.spawn === undefined ? [] : [play.spawn];
    this.starts = [...new Set([...first, ...names])].flatMap((name) => this.named.get(name) ?? []);
    for (const entry of Object.values(teleports)) {
      const place = placeOf(entry, anchors);
      const target = entry.to === undefined ? undefined : this.named.get(entry.to);
      if (place && target) this.teleports.push({ entry, place, target, before: place() });
    }
  }

  /** Of a spawn point or an empty. */
  frameOf(name: string): Affine | undefined {
    return this.named.get(name)?.();
  }

  /** The seats take the spawn points in turn. */
  startOf(seat: number): Affine | undefined {
    return this.starts.length > 0 ? this.starts[seat % this.starts.length]() : undefined;
  }

  /** Sends on each mover whose centre has entered a teleport since the last call. */
  teleport(movers: readonly Mover[]): void {
    for (const teleport of this.teleports) {
      const { entry, before: earlier } = teleport;
      const place = (teleport.before = teleport.place());
      if (!place || !earlier) continue;
      const [before, inward] = [inverse(earlier), inverse(place)];
      for (const mover of movers) {
        const { seenAt, party } = mover;
        if (!seenAt || entry.takes === (party.kind === 'body' ? 'characters' : 'bodies')) continue;
        if (!enters(entry.size, mapPoint(before, seenAt), mapPoint(inward, mover.centre))) continue;
        const target = teleport.target();
        if (!target) continue;
        if (entry.velocity === 'stop') mover.standAt(target);
        else sendOn(mover, teleport.place()!, target);
      }
    }
    for (const mover of movers) mover.seenAt = mover.centre;
  }
}

function sendOn(mover: Mover, from: Affine, to: Affine): void {
  mover.carry(compose(rigidPartOf(to), inverse(rigidPartOf(from))));
  mover.carry(affineOf({ position: subtract(to.origin, mover.foot) }));
}
