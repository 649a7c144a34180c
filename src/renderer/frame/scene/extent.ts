/** Where the placements lie in the world, for framing, the shadow map and the exposure. */
import {
  type Box,
  cornersOf,
  enclosing,
  enclosingAll,
  grown,
  mapBox,
  pointBox,
} from '../../../shared/geometry/box';
import { magnitude, perAxis } from '../../../shared/geometry/vector';
import type { PlacementChanges } from '../../../shared/protocol/messages';
import type { Geometries } from '../meshes/geometries';
import type { Groups } from './groups';
import type { SceneRecords } from './records';

/** A creation with more placements is bounded by a ball around each, which needs no visit to them all. */
const MOST_VISITED = 2000;

/** Around the positions of a creation's placements, with the greatest scale among them. It only grows. */
interface Spread {
  readonly least: number[];
  readonly greatest: number[];
  scale: number;
}

export class Extent {
  private spreads = new Map<string, Spread>();
  private readonly known = new Map<string, Box | undefined>();
  private whole: { box: Box | undefined } | undefined;

  constructor(
    private readonly records: SceneRecords,
    private readonly geometries: Geometries,
    private readonly groups: Groups,
  ) {}

  get box(): Box | undefined {
    this.whole ??= { box: this.ofCreations(this.groups.names) };
    return this.whole.box;
  }

  ofCreations(creations: readonly string[]): Box | undefined {
    return enclosingAll(creations.flatMap((name) => this.ofCreation(name) ?? []));
  }

  /** Nothing if none of them has a mesh. */
  around(ids: Iterable<number>): Box | undefined {
    let all: Box | undefined;
    for (const id of ids) {
      const record = this.records.scene.getRecord(id);
      const mesh = record && this.geometries.meshOf(this.groups.names[record.groupId]);
      if (!mesh) continue;
      const [x, y, z, origin] = [0, 4, 8, 12].map((column) =>
        perAxis((i) => record.transform[column + i]),
      );
      const box = mapBox({ x, y, z, origin }, mesh.bounds);
      all = enclosing(all ?? box, box);
    }
    return all;
  }

  meshesChanged(creations: readonly string[]): void {
    for (const creation of creations) this.known.delete(creation);
    this.whole = undefined;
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

  private ofCreation(creation: string): Box | undefined {
    if (this.known.has(creation)) return this.known.get(creation);
    const ids = this.records.idsOf(creation);
    const mesh = this.geometries.meshOf(creation);
    const box =
      mesh && ids.size > MOST_VISITED
        ? this.roughly(creation, mesh.bounds)
        : this.around(mesh ? ids : []);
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
