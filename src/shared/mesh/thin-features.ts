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
import type { Suspect } from './contour/flaws';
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

/** In cells beneath the surface. Anything thicker than the last holds a sample. */
const DEPTHS = [0.01, 0.04, 0.12, 0.25, 0.4, 0.6, 0.8, 1, 1.25, 1.5, 1.8];

/** In cells. */
const OVERSHOOT = 0.05;

/** In cells: a narrower gap is a contact, unless a cutter made it. */
export const NARROWEST_GAP = 0.03;

/** Cosines between the normals of two walls. */
const OPPOSITE = -0.9;
const PARALLEL = -0.9999;

/** A feature with fewer samples than this, within so many cells, was lost or left as crumbs. */
const LOST = { reach: 3, samples: 3 };

const RING_POINTS = 16;

/** A ray through the surface, into the side that the suspect is not on. */
interface Probe extends Suspect {
  readonly direction: Vector;
  /** The gradient's length, which turns values into distances. */
  readonly slope: number;
}

/** A probe that went in and came out again. */
interface Passage {
  readonly probe: Probe;
  readonly deepest: Vector;
  readonly exit: Vector;
  readonly exitDepth: number;
}

/** A finding, with the direction of its probe. */
type Unshaped = Omit<ThinFeature, 'round'> & Pick<Probe, 'direction'>;

export class ThinFeatureSearch {
  /** @param noise In metres: the most that rounding can move a value. */
  constructor(
    private readonly field: FieldQueries,
    private readonly cell: number,
    private readonly noise: number,
    private readonly sources: readonly Source[],
  ) {}

  /** The field's tape must have tags for sources, and reach around every suspect. */
  confirm(suspects: readonly Suspect[]): ThinFeature[] {
    // A probe that only grazes a sharp edge goes on a little, and then turns to the face beside it.
    const overshot = ({ point, sign, direction }: Probe): Suspect => ({
      point: add(point, scaled(direction, OVERSHOOT * this.cell)),
      sign,
    });
    const passages = this.pierce(this.towardsSurface(this.towardsSurface(suspects).map(overshot)));
    const exits = this.field.slopes(passages.map(({ exit }) => exit));
    const nearWalls = this.field.tags(passages.map(({ probe }) => probe.point));
    const farWalls = this.field.tags(passages.map(({ exit }) => exit));

    const features = passages.flatMap((passage, i): Unshaped[] => {
      const { sign, direction } = passage.probe;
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

  /** One step of Newton's method. Drops the points whose surface is farther than a cell. */
  private towardsSurface(suspects: readonly Suspect[]): Probe[] {
    const answers = this.field.slopes(suspects.map(({ point }) => point));
    return suspects.flatMap(({ point, sign }, i) => {
      const { value, gradient } = answers[i];
      const slope = magnitude(gradient);
      if (!(Math.abs(value) < slope * this.cell)) return [];
      const onSurface = add(point, scaled(gradient, -value / slope ** 2));
      return [{ point: onSurface, sign, direction: scaled(gradient, -sign / slope), slope }];
    });
  }

  private pierce(probes: readonly Probe[]): Passage[] {
    const depths = [2.5 * this.noise, ...DEPTHS.map((depth) => depth * this.cell)].sort(
      (a, b) => a - b,
    );
    const at = (probe: Probe, rung: number): Vector =>
      add(probe.point, scaled(probe.direction, depths[rung]));
    const points = probes.flatMap((probe) => depths.map((_, rung) => at(probe, rung)));
    const values = this.field.values(points);
    return probes.flatMap((probe, i) => {
      const heights = depths.map(
        (_, rung) => (probe.sign * values[i * depths.length + rung]) / probe.slope,
      );
      const entered = heights.findIndex((height) => height < -this.noise);
      const left = heights.findIndex((height, rung) => rung > entered && height > 0);
      if (entered < 0 || left < 0) return [];
      const deepest = heights.indexOf(Math.min(...heights.slice(0, left)));
      return [
        { probe, deepest: at(probe, deepest), exit: at(probe, left), exitDepth: depths[left] },
      ];
    });
  }

  /** Whether fewer than `enough` samples within `reach` cells are on the feature's side of the surface. */
  private isUnseen({ probe, deepest }: Passage, reach: number, enough: number): boolean {
    const corner = toLattice(deepest, this.cell).map(Math.floor);
    for (let side = 2; side <= 2 * reach; side += 2) {
      const block = Array.from({ length: side ** 3 }, (_, n) =>
        toMetres(
          perAxis((i) => corner[i] + 1 - side / 2 + (Math.floor(n / side ** i) % side)),
          this.cell,
        ),
      );
      const values = this.field.values(block);
      if (values.filter((value) => probe.sign * value < 0).length >= enough) return false;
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
