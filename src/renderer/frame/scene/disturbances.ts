/** Where the world's solids have changed lately, so that what was drawn of other places can be kept. */
import type { Box } from '../../../shared/geometry/box';
import type { PlacementChanges } from '../../../shared/protocol/messages';

/** Boxes that are remembered. Whoever has missed more takes it that everything has changed. */
const REMEMBERED = 64;

/** A change of more placements than this is not worth a visit to each. */
const MOST_VISITED = 256;

export function idsIfFew({ set: { ids }, removed }: PlacementChanges): number[] | undefined {
  if (removed === 'others' || ids.length + removed.length > MOST_VISITED) return undefined;
  return [...ids, ...removed];
}

export class Disturbances {
  /** Of all that there have been. */
  count = 0;

  private latest: readonly Box[] = [];

  add(before: Box | undefined, after: Box | undefined): void {
    const boxes = [before, after].filter((box) => box !== undefined);
    this.count += boxes.length;
    this.latest = [...this.latest, ...boxes].slice(-REMEMBERED);
  }

  addEverywhere(): void {
    this.count++;
    this.latest = [];
  }

  /** Those since there were this many. Nothing if they could be anywhere. */
  since(count: number): readonly Box[] | undefined {
    const first = this.latest.length - (this.count - count);
    return first < 0 ? undefined : this.latest.slice(first);
  }
}
