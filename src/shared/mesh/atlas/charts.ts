/**
 * Lays a surface flat by projection alone, in a time that grows as its triangles do. A solver would
 * stretch less and leave fewer seams, but a baked texture is the same on both sides of a seam.
 */
import type { Work } from '../../work';
import type { Facets } from './facets';
import { overlapsItself } from './overlap';
import { along, type Chart, projected } from './projection';
import { type Region, regionsOf } from './regions';

/** In texels: about what a chart's gutter adds on each side. */
const MARGIN = 5;

/** A chart that fills less of its box, as a ring does, may be cheaper in parts. */
const SPARSE = 0.6;
const MOST_HALVINGS = 4;

/** Parts must save this much of the room to be worth their seams. */
const WORTH_A_SEAM = 0.15;

class Charter {
  /** @param longest In metres: about the side of a square that holds all the charts. */
  constructor(
    private readonly facets: Facets,
    private readonly margin: number,
    private readonly longest: number,
  ) {}

  /** A part of a chart that does not overlap cannot, but each part is seen from a way of its own. */
  chartsOf(region: Region, halvings = 0): Chart[] {
    const { facets, margin } = this;
    const rim = facets.rimOf(region.triangles);
    // Only triangles with no area can close up and all face one way.
    if (rim.length === 0) rim.push(3 * region.triangles[0]);
    const chart = projected(facets, region, rim);
    const inHalves = (depth: number): Chart[] =>
      this.halvesOf(chart).flatMap((half) => this.chartsOf(half, depth));
    if (overlapsItself(facets, chart, rim)) return inHalves(halvings);
    const { triangles, width, height } = chart;
    if (triangles.length <= 2 || halvings === MOST_HALVINGS) return [chart];
    const isLong = width > this.longest;
    const isSparse = height > 4 * margin && facets.areaOf(triangles) < SPARSE * width * height;
    if (!isLong && !isSparse) return [chart];
    const parts = inHalves(halvings + 1);
    const isShorter = isLong && parts.every((part) => part.width < (1 - WORTH_A_SEAM) * width);
    return isShorter || this.roomFor(parts) < (1 - WORTH_A_SEAM) * this.roomFor([chart])
      ? parts
      : [chart];
  }

  private roomFor(charts: readonly Chart[]): number {
    const both = 2 * this.margin;
    return charts.reduce((sum, { width, height }) => sum + (width + both) * (height + both), 0);
  }

  /** The pieces that a cut across its width leaves. */
  private halvesOf({ triangles, facing, right, left, width }: Chart): Region[] {
    const { indices, positions } = this.facets.solid;
    const isLeft = (triangle: number): boolean => {
      let sum = 0;
      for (let k = 0; k < 3; k++) sum += along(right, positions, indices[3 * triangle + k]);
      return sum / 3 < left + width / 2;
    };
    const sides = [triangles.filter(isLeft), triangles.filter((triangle) => !isLeft(triangle))];
    const middle = triangles.length >> 1;
    const halves = sides.every(({ length }) => length > 0)
      ? sides
      : [triangles.subarray(0, middle), triangles.subarray(middle)];
    return halves
      .flatMap((half) => this.facets.piecesOf(half))
      .map((piece) => ({ triangles: piece, facing }));
  }
}

/**
 * No chart overlaps itself, is mirrored, or has two materials. It yields between regions.
 * @param triangles All those of some materials.
 * @param texel In metres: about the side that one will have.
 */
export function* chartsOf(facets: Facets, triangles: Uint32Array, texel: number): Work<Chart[]> {
  const margin = MARGIN * texel;
  const charter = new Charter(facets, margin, Math.sqrt(1.5 * facets.areaOf(triangles)));
  const charts: Chart[][] = [];
  for (const region of regionsOf(facets, triangles, margin)) {
    yield;
    charts.push(charter.chartsOf(region));
  }
  return charts.flat();
}
