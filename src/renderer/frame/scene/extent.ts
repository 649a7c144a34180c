/** Where the placements lie in the world, for framing, the shadow map and the exposure. */
import { sameJson } from '../../../shared/document/json';
import { fromMatrix } from '../../../shared/geometry/affine';
import {
  type Box,
  cornersOf,
  enclosing,
  enclosingAll,
  grown,
  mapBox,
  pointBox,
  sizeOf,
} from '../../../shared/geometry/box';
import { magnitude, perAxis } from '../../../shared/geometry/vector';
import type { PlacementChanges } from '../../../shared/protocol/messages';
import type { Geometries } from '../meshes/geometries';
import type { Groups } from './groups';
import type { SceneRecords } from './records';

/** A creation with more placements is bounded by a ball around each, which needs no visit to them all. */
const MOST_VISITED = 2000;

/** In metres, or the world's own size if that is more. What moves farther out, as a body that falls for ever does, is not followed. */
const FARTHEST = 100;

/** The world's box grows by steps of about this share of its size, so that motion seldom changes it. */
const STEP = 1 / 8;

function widened(rest: Box, reach: Box): Box {
  const size = magnitude(sizeOf(rest)) || 1;
  const [step, limit] = [2 ** Math.ceil(Math.log2(STEP * size)), Math.max(size, FARTHEST)];
  const beyond = (gap: number): number =>
    gap > 0 ? step * Math.ceil(Math.min(gap, limit) / step) : 0;
  return {
    min: perAxis((i) => rest.min[i] - beyond(rest.min[i] - reach.min[i])),
    max: perAxis((i) => rest.max[i] + beyond(reach.max[i] - rest.max[i])),
  };
}

/** Around the positions of a creation's placements, with the greatest scale among them. It only grows. */
interface Spread {
  readonly least: number[];
  readonly greatest: number[];
  scale: number;
}

export class Extent {
  /** The records that have no place but their pose. */
  figures: ReadonlySet<number> = new Set();

  private posed: ReadonlyMap<number, Box> = new Map();
  private atRest: { box: Box | undefined } | undefined;
  private spreads = new Map<string, Spread>();
  private readonly known = new Map<string, Box | undefined>();
  private whole: Box | undefined;
  private isWholeKnown = false;

  constructor(
    private readonly records: SceneRecords,
    private readonly geometries: Geometries,
    private readonly groups: Groups,
  ) {}

  /** It stays the same object while it has the same corners. */
  get box(): Box | undefined {
    if (this.isWholeKnown) return this.whole;
    const { box: rest } = (this.atRest ??= { box: this.ofCreations(this.groups.names) });
    const reach = enclosingAll([...this.posed.values()]);
    const whole = rest && reach ? widened(rest, reach) : (rest ?? reach);
    if (!sameJson(whole, this.whole)) this.whole = whole;
    this.isWholeKnown = true;
    return this.whole;
  }

  /** @param posed By id, in the world. */
  follow(posed: ReadonlyMap<number, Box>): void {
    this.posed = posed;
    this.isWholeKnown = false;
  }

  /** At rest. */
  ofCreations(creations: readonly string[]): Box | undefined {
    return enclosingAll(creations.flatMap((name) => this.ofCreation(name) ?? []));
  }

  /** Nothing if none of them has a mesh. */
  around(ids: Iterable<number>): Box | undefined {
    return enclosingAll([...ids].flatMap((id) => this.posed.get(id) ?? this.restOf(id) ?? []));
  }

  meshesChanged(creations: readonly string[]): void {
    for (const creation of creations) this.known.delete(creation);
    this.atRest = undefined;
    this.isWholeKnown = false;
  }

  /** Before the records take the changes. */
  placementsChanging({
    set: { ids, creations, names, matrices },
    removed,
  }: PlacementChanges): void {
    if (removed === 'others') this.spreads = new Map();
    const before =
      removed === 'others'
        ? this.groups.names
        : [...removed, ...ids].flatMap(
            (id) => this.groups.names[this.records.scene.getRecord(id)?.groupId ?? -1] ?? [],
          );
    this.meshesChanged([...before, ...names]);

    const spreads = names.map((name) => {
      if (!this.spreads.has(name))
        this.spreads.set(name, {
          least: [Infinity, Infinity, Infinity],
          greatest: [-Infinity, -Infinity, -Infinity],
          scale: 0,
        });
      return this.spreads.get(name)!;
    });
    for (let i = 0; i < ids.length; i++) {
      const spread = spreads[creations[i]];
      for (let axis = 0; axis < 3; axis++) {
        const [at, position] = [16 * i + 4 * axis, matrices[16 * i + 12 + axis]];
        spread.least[axis] = Math.min(spread.least[axis], position);
        spread.greatest[axis] = Math.max(spread.greatest[axis], position);
        spread.scale = Math.max(
          spread.scale,
          Math.sqrt(matrices[at] ** 2 + matrices[at + 1] ** 2 + matrices[at + 2] ** 2),
        );
      }
    }
  }

  private restOf(id: number): Box | undefined {
    const record = this.figures.has(id) ? undefined : this.records.scene.getRecord(id);
    const mesh = record && this.geometries.meshOf(this.groups.names[record.groupId]);
    return mesh && mapBox(fromMatrix(record.transform), mesh.bounds);
  }

  private ofCreation(creation: string): Box | undefined {
    if (this.known.has(creation)) return this.known.get(creation);
    const ids = this.records.idsOf(creation);
    const mesh = this.geometries.meshOf(creation);
    const box =
      mesh && ids.size > MOST_VISITED + this.figures.size
        ? this.roughly(creation, mesh.bounds)
        : enclosingAll([...(mesh ? ids : [])].flatMap((id) => this.restOf(id) ?? []));
    this.known.set(creation, box);
    return box;
  }

  private roughly(creation: string, bounds: Box): Box {
    const { least, greatest, scale } = this.spreads.get(creation)!;
    const positions = enclosing(
      pointBox(perAxis((i) => least[i])),
      pointBox(perAxis((i) => greatest[i])),
    );
    return grown(positions, scale * Math.max(...cornersOf(bounds).map(magnitude)));
  }
}
