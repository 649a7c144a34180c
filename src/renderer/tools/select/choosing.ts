/** What a click or a box chooses, and how that joins the selection. */
import { type KeyPath, pointerOf } from '../../../shared/document/fault';
import { type JsonObject, sameJson } from '../../../shared/document/json';
import { isFixturePath, isWiredPath } from '../../../shared/document/paths';
import {
  isEmpty,
  joinSelections,
  nodeAddressOf,
  NOTHING_SELECTED,
} from '../../../shared/document/selection';
import { entryAt, placementsIn } from '../../../shared/document/written';
import { centreOf } from '../../../shared/geometry/box';
import type { Vector } from '../../../shared/geometry/vector';
import type { Selection } from '../../../shared/protocol/edits';
import type { Bench, Point } from '../bench';
import { shownFixtures } from '../fixtures/fixtures';
import { fixtureAt, showsIcons } from '../fixtures/icons';
import { placeUnder } from '../places/place-marks';
import { enteredCopy, isFree, isFreePlacement } from '../scene/entered';
import { ghostAt, pivotOf } from '../scene/outlines';
import { hitAt } from '../scene/surface';
import { cameraAt } from '../views/cameras';
import { faceAt } from '../views/faces';

export type Joining = 'replace' | 'add' | 'remove' | 'toggle';

function nodeSelection(paths: readonly KeyPath[]): Selection {
  return { placements: [], nodes: paths.map((path) => nodeAddressOf(path)!) };
}

function without(selection: Selection, others: Selection): Selection {
  const keyOf = ({ creation, path }: Selection['nodes'][number]): string =>
    JSON.stringify([creation, path]);
  const [ids, nodes] = [new Set(others.placements), new Set(others.nodes.map(keyOf))];
  return {
    placements: selection.placements.filter((id) => !ids.has(id)),
    nodes: selection.nodes.filter((node) => !nodes.has(keyOf(node))),
  };
}

export function joined(before: Selection, chosen: Selection, how: Joining): Selection {
  if (how === 'replace') return chosen;
  const removes = how === 'remove' || (how === 'toggle' && isEmpty(without(chosen, before)));
  return removes ? without(before, chosen) : joinSelections(before, chosen);
}

/** Of what only the page chooses: whether the viewport shows it. */
export function isPlacedOther(path: KeyPath): boolean {
  return isWiredPath(path) || isFixturePath(path);
}

/** Joins lights, fog volumes and paints, or else places, to those of them that are chosen. */
export function chooseFixtures(
  bench: Bench,
  paths: readonly KeyPath[],
  how: Joining,
): Promise<void> {
  const before =
    how === 'replace'
      ? []
      : bench.others().filter(paths.some(isWiredPath) ? isWiredPath : isFixturePath);
  const pointers = new Set(paths.map(pointerOf));
  const rest = before.filter((path) => !pointers.has(pointerOf(path)));
  const removes = how === 'remove' || (how === 'toggle' && rest.length < before.length);
  return bench.chooseOthers(removes ? rest : [...rest, ...paths]);
}

/** Within the entered creation: a ghost's line, or else the shape that made the surface. */
export async function nodeAt(bench: Bench, point: Point): Promise<KeyPath | undefined> {
  const ghost = ghostAt(bench, point);
  if (ghost) return ghost;
  const hit = await hitAt(bench, point);
  const work = bench.work();
  const path = hit?.node && hit.id === work.entered && ['creations', hit.creation, ...hit.node];
  return path && entryAt(work.document, path) && isFree(work.document, path) ? path : undefined;
}

export async function placementAt(bench: Bench, point: Point): Promise<number | undefined> {
  const id =
    bench.sight().preview || bench.isPlaying()
      ? await bench.drawnAt(point)
      : (await hitAt(bench, point))?.id;
  return id !== undefined && isFreePlacement(bench.work().document, id) ? id : undefined;
}

export async function chosenAt(bench: Bench, point: Point): Promise<Selection> {
  if (bench.work().entered === undefined) {
    const id = await placementAt(bench, point);
    return id === undefined ? NOTHING_SELECTED : { placements: [id], nodes: [] };
  }
  const path = await nodeAt(bench, point);
  return nodeSelection(path ? [path] : []);
}

/** Of what only the page chooses, the topmost there. A face is at rest, and so is not picked in play. */
export async function otherAt(
  bench: Bench,
  point: Point,
): Promise<{ path: KeyPath; via?: number } | undefined> {
  const marked = fixtureAt(bench, point) ?? cameraAt(bench, point);
  if (marked) return { path: marked };
  return placeUnder(bench, point) ?? (bench.isPlaying() ? undefined : faceAt(bench, point));
}

/** What is under the pointer, unless that is among the chosen already. */
export async function chooseForMenu(bench: Bench, point: Point): Promise<void> {
  const fixture = (await otherAt(bench, point))?.path;
  if (fixture) {
    if (!bench.others().some((path) => sameJson(path, fixture)))
      await bench.chooseOthers([fixture]);
    return;
  }
  const chosen = await chosenAt(bench, point);
  if (!isEmpty(joined(chosen, bench.work().selection, 'remove'))) await bench.edits.select(chosen);
}

function isBetween(a: Point, b: Point, at: Point | undefined): boolean {
  return !!at && (at.x - a.x) * (at.x - b.x) <= 0 && (at.y - a.y) * (at.y - b.y) <= 0;
}

/** Also those whose icons are thinned out. A sun is taken only by a click. */
export function fixturesWithin(bench: Bench, a: Point, b: Point): KeyPath[] {
  const lens = bench.lens();
  return (showsIcons(bench) ? shownFixtures(bench) : [])
    .filter(({ position }) => position && isBetween(a, b, lens.project(position)))
    .map(({ path }) => path);
}

/** The placements, or the entered creation's outermost nodes, whose centres lie between two corners. */
export function chosenWithin(bench: Bench, a: Point, b: Point): Selection {
  const [work, lens] = [bench.work(), bench.lens()];
  const isWithin = (centre: Vector): boolean => isBetween(a, b, lens.project(centre));
  const copy = enteredCopy(work);
  if (copy) {
    const list = ['creations', copy.creation, 'shapes'];
    const nodes = entryAt(work.document, list) as unknown as JsonObject[];
    const paths = nodes.flatMap((entry, i) =>
      !entry.hidden && !entry.locked && isWithin(pivotOf({ entry, outer: copy.toWorld }))
        ? [[...list, i]]
        : [],
    );
    return nodeSelection(paths);
  }
  const { isolated, hiddenGroups } = bench.sight();
  const only = new Set(isolated);
  const chosen = placementsIn(work.document).filter(({ id, creation }, i) => {
    if ((only.size > 0 && !only.has(id)) || hiddenGroups.includes(creation)) return false;
    const box = bench.boundsOf([id]);
    return box && isWithin(centreOf(box)) && isFree(work.document, ['placements', i]);
  });
  return { placements: chosen.map(({ id }) => id), nodes: [] };
}

export async function enter(bench: Bench, id: number): Promise<void> {
  bench.enter(id);
  await bench.edits.select(NOTHING_SELECTED);
}

/** The placement that was entered is then selected. */
export async function leave(bench: Bench): Promise<void> {
  const { entered } = bench.work();
  if (entered === undefined) return;
  bench.enter(undefined);
  await bench.edits.select({ placements: [entered], nodes: [] });
}
