/**
 * Finds walls, rods, specks and gaps that slip between the samples.
 *
 * Near one, the samples dip towards zero and rise again without changing sign. Such a dip is only a
 * suspect: sharp edges make them too, and so do solids that touch. It becomes a finding when a
 * probe through the surface confirms a change of sign, comes out again within a cell or so, and
 * either meets an opposite wall or finds that no sample nearby saw the feature.
 */
import type { Source } from '../field/program';
import { add, cross, dot, magnitude, perAxis, scaled, type Vector } from '../geometry/vector';
import type { Passage } from './contour/flaws';
import type { FieldQueries } from './field-queries';
import { toLattice, toMetres } from './lattice';

export interface ThinFeature {
  /** An index into the program's `sources`. */
  readonly source: number;
  readonly kind: 'solid' | 'gap';
  /** In metres. */
  readonly thickness: number;
  readonly position: Vector;
  /** A rod, bead or hole, which needs more cells across it than a wall or a slit does. */
  readonly round: boolean;
}

/** In cells: how far from a suspect the search may ask the field. */
export const THIN_SEARCH_REACH = 7;

/** In cells: a narrower gap is a contact, unless a cutter made it. */
export const NARROWEST_GAP = 0.03;

/** Cosines between the normals of two walls. */
const OPPOSITE = -0.9;
const PARALLEL = -0.9999;

/** A feature with fewer samples than this, within so many cells, was lost or left as crumbs. */
const LOST = { reach: 3, samples: 3 };

const RING_POINTS = 16;

/** A finding, with the direction of its probe. */
type Unshaped = Omit<ThinFeature, 'round'> & Pick<Passage, 'direction'>;

export class ThinFeatureSearch {
  /** @param noise In metres: the most that rounding can move a value. */
  constructor(
    private readonly field: FieldQueries,
    private readonly cell: number,
    private readonly noise: number,
    private readonly sources: readonly Source[],
  ) {}

  /** The field's tape must have tags for sources, and reach around every passage. */
  confirm(passages: readonly Passage[]): ThinFeature[] {
    const exits = this.field.slopes(passages.map(({ exit }) => exit));
    const nearWalls = this.field.tags(passages.map(({ point }) => point));
    const farWalls = this.field.tags(passages.map(({ exit }) => exit));

    const features = passages.flatMap((passage, i): Unshaped[] => {
      const { sign, direction } = passage;
      const { value, gradient } = exits[i];
      const facing = (-sign * dot(gradient, direction)) / magnitude(gradient);
      const thickness = Math.max(
        passage.exitDepth - Math.abs(value / dot(gradient, direction)),
        this.noise,
      );
      // Rounded solids that touch leave a crevice, which nobody means as a gap.
      const meant = sign > 0 || (nearWalls[i] === farWalls[i] && this.sources[nearWalls[i]].cuts);
      if (!meant && thickness < NARROWEST_GAP * this.cell) return [];
      const thin =
        facing < (meant ? OPPOSITE : PARALLEL)
          ? thickness < this.cell || this.isUnseen(passage, 1, 1)
          : meant && this.isUnseen(passage, LOST.reach, LOST.samples);
      const kind = sign > 0 ? 'solid' : 'gap';
      return thin
        ? [{ source: nearWalls[i], kind, thickness, position: passage.deepest, direction }]
        : [];
    });
    return thinnestOfEach(features).map((feature) => this.shaped(feature));
  }

  /** Along some line across the probe, a rod or a hole ends on both sides. A wall or a slit runs on. */
  private shaped({ direction, ...feature }: Unshaped): ThinFeature {
    const aside = cross(direction, Math.abs(direction[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]);
    const u = scaled(aside, (2 * feature.thickness) / magnitude(aside));
    const v = cross(direction, u);
    const ring = Array.from({ length: RING_POINTS }, (_, i) => {
      const angle = (2 * Math.PI * i) / RING_POINTS;
      return add(feature.position, add(scaled(u, Math.cos(angle)), scaled(v, Math.sin(angle))));
    });
    const sign = feature.kind === 'solid' ? 1 : -1;
    const ended = this.field.values(ring).map((value) => sign * value > 0);
    const round = ended.some((end, i) => end && ended[(i + RING_POINTS / 2) % RING_POINTS]);
    return { ...feature, round };
  }

  /** Whether fewer than `enough` samples within `reach` cells are on the feature's side of the surface. */
  private isUnseen({ sign, deepest }: Passage, reach: number, enough: number): boolean {
    const corner = toLattice(deepest, this.cell).map(Math.floor);
    for (let side = 2; side <= 2 * reach; side += 2) {
      const block = Array.from({ length: side ** 3 }, (_, n) =>
        toMetres(
          perAxis((i) => corner[i] + 1 - side / 2 + (Math.floor(n / side ** i) % side)),
          this.cell,
        ),
      );
      const values = this.field.values(block);
      if (values.filter((value) => sign * value < 0).length >= enough) return false;
    }
    return true;
  }
}

/** The thinnest finding for each shape and kind. Of equals, the first. */
export function thinnestOfEach<Feature extends Omit<ThinFeature, 'round'>>(
  features: readonly Feature[],
): Feature[] {
  const thinnest = new Map<string, Feature>();
  for (const feature of features) {
    const key = `${feature.kind} ${feature.source}`;
    if (!(feature.thickness >= (thinnest.get(key)?.thickness ?? Infinity)))
      thinnest.set(key, feature);
  }
  return [...thinnest.values()];
}
