/** Where a layout's panes are while they glide from the one before. It needs no GPU. */
import { sameJson } from '../../../shared/document/json';
import type { Layout, Pane, Rect } from '../../../shared/document/views/layout';
import { smoothStep } from '../../../shared/geometry/vector';
import { paneNamesOf } from '../../../shared/views/layouts';

export interface PlacedPane {
  readonly name: string;
  readonly shows: Pane;
  readonly rect: Rect;
  /** The largest that it is on its way. It is drawn at that size all the while, and so is built once. */
  readonly envelope: Rect;
}

/** Folded flat against the nearest edge of the view that it does not span, or else into its own middle. */
function folded([x, y, width, height]: Rect): Rect {
  const ways: [gap: number, Rect][] = [
    [width < 1 ? x : 1, [0, y, 0, height]],
    [width < 1 ? 1 - x - width : 1, [1, y, 0, height]],
    [height < 1 ? y : 1, [x, 0, width, 0]],
    [height < 1 ? 1 - y - height : 1, [x, 1, width, 0]],
    [0.1, [x + width / 2, y + height / 2, 0, 0]],
  ];
  return ways.reduce((best, way) => (way[0] < best[0] ? way : best))[1];
}

function atRest(layout: Layout): PlacedPane[] {
  const names = paneNamesOf(layout);
  return layout.panes.map((shows, i) => ({
    name: names[i],
    shows,
    rect: shows.rect,
    envelope: shows.rect,
  }));
}

export class Transition {
  private layout: Layout | undefined;
  private glide: { readonly from: readonly PlacedPane[]; readonly start: number } | undefined;

  get isGliding(): boolean {
    return this.glide !== undefined;
  }

  /**
   * From the bottom up, with those that are leaving underneath.
   * @param now In seconds. Without it they are where they will end.
   */
  panesOf(layout: Layout, now?: number): PlacedPane[] {
    if (this.layout && now !== undefined && !sameJson(layout.panes, this.layout.panes))
      this.glide = { from: this.at(now), start: now };
    this.layout = layout;
    if (now === undefined || now - (this.glide?.start ?? 0) >= layout.seconds)
      this.glide = undefined;
    return this.at(now ?? 0);
  }

  private at(now: number): PlacedPane[] {
    const [to, { glide }] = [atRest(this.layout!), this];
    if (!glide) return to;
    const share = smoothStep(0, this.layout!.seconds, now - glide.start);
    const between = (pane: PlacedPane, from: Rect, end: Rect): PlacedPane => {
      const part = (i: number): number => from[i] + (end[i] - from[i]) * share;
      return {
        ...pane,
        rect: [part(0), part(1), part(2), part(3)],
        envelope: [0, 0, Math.max(from[2], end[2]), Math.max(from[3], end[3])],
      };
    };
    const leaving = glide.from.filter(({ name }) => !to.some((pane) => pane.name === name));
    return [
      ...leaving.map((pane) => between(pane, pane.rect, folded(pane.rect))),
      ...to.map((pane) => {
        const before = glide.from.find(({ name }) => name === pane.name);
        return between(pane, before?.rect ?? folded(pane.rect), pane.rect);
      }),
    ];
  }
}
