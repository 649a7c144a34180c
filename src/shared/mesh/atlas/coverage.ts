/** Which triangle each texel shows. */
import type { Work } from '../../work';
import type { Berth, Layout } from './packing';

export interface Coverage {
  /** For each texel that a bilinear sample of the surface can touch: its place in the page, and its triangle. */
  readonly texels: Uint32Array;
  readonly triangles: Uint32Array;
  /** For each berth: where its texels end in those lists. */
  readonly ends: readonly number[];
  /** For each texel of the page: the one of those that it shows, which in a gutter is the nearest. Or -1. */
  readonly sources: Int32Array;
}

/**
 * In texels. Those whose centres lie in a triangle come first, then those beside one, so that a
 * texel beyond a chart's rim continues the triangle that is nearest to it.
 */
const REACHES = [0, 0.5, 1];

class Coverer {
  count = 0;
  readonly coverage: Omit<Coverage, 'ends'>;

  private readonly xs = new Float64Array(3);
  private readonly ys = new Float64Array(3);

  constructor(
    private readonly layout: Layout,
    private readonly uvs: Float32Array,
  ) {
    const most = layout.berths.reduce((sum, { w, h }) => sum + w * h, 0);
    const sources = new Int32Array(layout.width * layout.height).fill(-1);
    this.coverage = { texels: new Uint32Array(most), triangles: new Uint32Array(most), sources };
  }

  /** Gives the count of texels so far. */
  cover(berth: Berth): number {
    const first = this.count;
    for (const reach of REACHES)
      for (const triangle of berth.chart.triangles) this.claim(triangle, reach, berth);
    this.spread(first, berth);
    return this.count;
  }

  /** Takes the free texels whose centres lie within `reach` of the triangle, along both axes. */
  private claim(triangle: number, reach: number, { x, y, w, h }: Berth): void {
    const { xs, ys, uvs, layout } = this;
    const { texels, triangles, sources } = this.coverage;
    for (let k = 0; k < 3; k++) {
      xs[k] = uvs[6 * triangle + 2 * k] * layout.width - 0.5;
      ys[k] = uvs[6 * triangle + 2 * k + 1] * layout.height - 0.5;
    }
    const top = Math.max(Math.ceil(Math.min(ys[0], ys[1], ys[2]) - reach), y);
    const bottom = Math.min(Math.max(ys[0], ys[1], ys[2]) + reach, y + h - 1);
    for (let row = top; row <= bottom; row++) {
      let [left, right] = [Infinity, -Infinity];
      for (let a = 0, b = 2; a < 3; b = a++) {
        const from = Math.max(Math.min(ys[a], ys[b]), row - reach);
        const to = Math.min(Math.max(ys[a], ys[b]), row + reach);
        if (from > to) continue;
        const slope = ys[a] === ys[b] ? 0 : (xs[b] - xs[a]) / (ys[b] - ys[a]);
        const [one, other] = [xs[a] + slope * (from - ys[a]), xs[a] + slope * (to - ys[a])];
        left = Math.min(left, one, other);
        right = Math.max(right, one, other);
      }
      const last = Math.min(right + reach, x + w - 1);
      for (let column = Math.max(Math.ceil(left - reach), x); column <= last; column++) {
        const texel = row * layout.width + column;
        if (sources[texel] >= 0) continue;
        texels[this.count] = texel;
        triangles[this.count] = triangle;
        sources[texel] = this.count++;
      }
    }
  }

  /** Fills the rest of a berth, outward from the texels that were claimed since `first`. */
  private spread(first: number, { x, y, w, h }: Berth): void {
    const { width } = this.layout;
    const { texels, sources } = this.coverage;
    // The list's room that later berths will use serves as the queue.
    let end = this.count;
    const pass = (from: number, to: number): void => {
      if (sources[to] < 0) sources[(texels[end++] = to)] = sources[from];
    };
    for (let at = first; at < end; at++) {
      const texel = texels[at];
      const [column, row] = [texel % width, Math.floor(texel / width)];
      if (column > x) pass(texel, texel - 1);
      if (column < x + w - 1) pass(texel, texel + 1);
      if (row > y) pass(texel, texel - width);
      if (row < y + h - 1) pass(texel, texel + width);
    }
  }
}

/**
 * It yields between charts.
 * @param uvs Two for each corner.
 */
export function* coverageOf(layout: Layout, uvs: Float32Array): Work<Coverage> {
  const coverer = new Coverer(layout, uvs);
  const ends: number[] = [];
  for (const berth of layout.berths) {
    ends.push(coverer.cover(berth));
    yield;
  }
  const [{ texels, triangles, sources }, { count }] = [coverer.coverage, coverer];
  return {
    texels: texels.subarray(0, count),
    triangles: triangles.subarray(0, count),
    ends,
    sources,
  };
}
