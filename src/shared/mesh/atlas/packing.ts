import potpack from 'potpack';

import type { Chart } from './projection';

/** A chart with its gutter, in texels. */
export interface Berth {
  readonly chart: Chart;
  readonly x: number;
  readonly y: number;
  readonly w: number;
  readonly h: number;
}

export interface Layout {
  /** In texels. Both are powers of two. */
  readonly width: number;
  readonly height: number;
  /** Texels to one of the mesh's metres. */
  readonly density: number;
  /** In texels, on each side of a chart. Berths lie on a grid of twice this, which mipmaps keep apart. */
  readonly gutter: number;
  readonly berths: readonly Berth[];
}

export interface Wish {
  readonly density: number;
  /** Whether the density is raised until the page is full. */
  readonly fills: boolean;
  /** The longest side, a power of two. */
  readonly size: number;
  /** The widest comes first. */
  readonly gutters: readonly number[];
}

const SMALLEST_SIDE = 16;

/** A narrower gutter is taken if it gives this many times the density. */
const WORTH_NARROWING = 1.4;

/** The search for a density ends within this ratio, and gives up at this share of the one wanted. */
const CLOSE_ENOUGH = 1.02;
const HOPELESS = 2 ** -24;

function packed(charts: readonly Chart[], page: Omit<Layout, 'berths'>): Layout | undefined {
  const { width, height, density, gutter } = page;
  const texelsFor = (length: number): number =>
    2 * gutter * (1 + Math.max(Math.ceil((length * density) / (2 * gutter)), 1));
  const berths = charts.map((chart) => {
    return { chart, x: 0, y: 0, w: texelsFor(chart.width), h: texelsFor(chart.height) };
  });
  if (berths.reduce((sum, { w, h }) => sum + w * h, 0) > width * height) return undefined;
  // The packer makes its rows as wide as the widest box, so one with no height sets their width.
  const used = potpack([...berths, { w: width, h: 0 }]);
  if (used.w > width || used.h > height) return undefined;
  return { ...page, berths, height: Math.max(2 ** Math.ceil(Math.log2(used.h)), SMALLEST_SIDE) };
}

/** At the greatest density that fits, up to the page's own. */
function densest(charts: readonly Chart[], page: Omit<Layout, 'berths'>): Layout | undefined {
  let [low, high] = [HOPELESS * page.density, page.density];
  let best = packed(charts, { ...page, density: low });
  while (best && high > CLOSE_ENOUGH * low) {
    const density = Math.sqrt(low * high);
    const layout = packed(charts, { ...page, density });
    if (layout) [best, low] = [layout, density];
    else high = density;
  }
  return best;
}

function withGutter(charts: readonly Chart[], wish: Wish, gutter: number): Layout | undefined {
  const { density, size, fills } = wish;
  for (let side = SMALLEST_SIDE; side <= size; side *= 2) {
    const layout = packed(charts, { width: side, height: side, density, gutter });
    if (layout) return fills ? densest(charts, { ...layout, density: 2 * density }) : layout;
  }
  return densest(charts, { width: size, height: size, density, gutter });
}

/** On the smallest page that gives the density, or else on the largest. Nothing if they are too many for it. */
export function layoutOf(charts: readonly Chart[], wish: Wish): Layout | undefined {
  let best: Layout | undefined;
  for (const gutter of wish.gutters) {
    const layout = withGutter(charts, wish, gutter);
    if (best && layout && layout.density < WORTH_NARROWING * best.density) break;
    best = layout ?? best;
    if (best && WORTH_NARROWING * best.density >= wish.density) break;
  }
  return best;
}
