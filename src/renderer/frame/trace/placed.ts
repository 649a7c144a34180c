/** The top level of the hierarchy that rays walk: the placements that a view shows and that stand still. */
import { linearColor } from '../../../shared/document/color';
import { type Affine, fromMatrix, inverseRows, toMatrix } from '../../../shared/geometry/affine';
import { type Box, mapBox } from '../../../shared/geometry/box';
import { ItemTree, orderOf } from '../../../shared/mesh/trace/item-tree';
import type { Work } from '../../../shared/work';
import type { Content } from '../content';
import type { Choice } from '../scene/shown';
import { rowsOf, TRACED, type TreeRows } from './rows';

/** So many placements are visited between two pauses. */
const BATCH = 1024;

/** More than float32 rounds a matrix by, as a share of each number and in itself. */
const ROUNDING = 1e-5;

export interface Placed {
  readonly id: number;
  readonly group: number;
  readonly frame: Affine;
  readonly bounds: Box;
  readonly color: string | undefined;
  /** Then its parts that ride slots are left out. */
  readonly isPosed: boolean;
}

export interface PlacedTree extends TreeRows {
  readonly byId: ReadonlyMap<number, Placed>;
}

function isSameFrame(a: Affine, b: Affine): boolean {
  const other = toMatrix(b);
  return toMatrix(a).every(
    (each, i) => Math.abs(each - other[i]) <= ROUNDING * (1 + Math.abs(each)),
  );
}

/** Adds the posed placements that are not where their records have them. It gives the same set if there are no more. */
export function withDeparted(
  known: ReadonlySet<number>,
  { posing, records }: Content,
): ReadonlySet<number> {
  const more = [...posing.posed.values()].filter(({ id, frame, isFigure }) => {
    const record = known.has(id) ? undefined : records.scene.getRecord(id);
    return record && (isFigure || !isSameFrame(frame, fromMatrix(record.transform)));
  });
  return more.length > 0 ? new Set([...known, ...more.map(({ id }) => id)]) : known;
}

function colorWord(color: string | undefined): number {
  if (color === undefined) return 0;
  const bytes = linearColor(color).map((share) => Math.round(255 * Math.sqrt(share)));
  return bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (255 << 24);
}

export function* placedTreeOf(
  { records, groups, recolors, posing }: Content,
  { hiddenGroups, isolated }: Choice,
  departed: ReadonlySet<number>,
): Work<PlacedTree> {
  const [hidden, only] = [new Set(hiddenGroups), new Set(isolated)];
  const all: Placed[] = [];
  const byId = new Map<number, Placed>();
  for (const { id, groupId: group, transform, bounds } of records.scene.records()) {
    if (departed.has(id) || hidden.has(groups.names[group]) || (only.size > 0 && !only.has(id)))
      continue;
    const frame = fromMatrix(transform);
    const box = mapBox(frame, { min: bounds.minimum, max: bounds.maximum });
    const color = recolors.colorOf(id);
    byId.set(id, { id, group, frame, bounds: box, color, isPosed: posing.posed.has(id) });
    if (all.push(byId.get(id)!) % BATCH === 0) yield;
  }
  const boxes = all.map(({ bounds }) => bounds);
  const tree = new ItemTree(boxes, yield* orderOf(boxes));
  yield;
  const shape = { leaves: all.length, rowsEach: TRACED.PLACED_ROWS };
  const { words, firstLeaf } = rowsOf(tree, shape, () => undefined);
  const floats = new Float32Array(words.buffer);
  for (const [leaf, item] of tree.order.entries()) {
    const { id, group, frame, color, isPosed } = all[item];
    const at = tree.boxes.length + 4 * TRACED.PLACED_ROWS * leaf;
    inverseRows(frame).forEach((row, i) => floats.set([...row, frame.origin[i]], at + 4 * i));
    words.set([group, isPosed ? TRACED.PIECE_IS_JOINTED : 0, colorWord(color), id], at + 12);
    if (leaf % BATCH === 0) yield;
  }
  return { words, firstLeaf, byId };
}

/** Around each placement that has come, gone or changed, as it was and as it is. */
export function* changesBetween(before: PlacedTree | undefined, after: PlacedTree): Work<Box[]> {
  const boxes: Box[] = [];
  let visited = 0;
  for (const [own, others] of before === after
    ? []
    : [
        [before, after],
        [after, before],
      ]) {
    for (const { id, group, frame, bounds, color, isPosed } of own?.byId.values() ?? []) {
      const other = others?.byId.get(id);
      const isSame = other?.group === group && other.color === color && other.isPosed === isPosed;
      if (!isSame || !isSameFrame(frame, other.frame)) boxes.push(bounds);
      if (++visited % BATCH === 0) yield;
    }
  }
  return boxes;
}
