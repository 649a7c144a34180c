/** Empties have no solid, so the overlay draws each as three axes and its name. */
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { isEmptyPath } from '../../../shared/document/paths';
import { entryAt, isHidden } from '../../../shared/document/written';
import { normalized } from '../../../shared/geometry/vector';
import { type Bench, gap, type Point, type Work } from '../bench';
import type { Lens } from '../lens';
import { dots, label, lines, type Mark } from '../marks';
import { along, distance } from '../space';
import { type Thing, thingsAt } from './entered';
import { frameOfThing } from './outlines';

/** Of more, those nearest to the view's target are shown. */
const MOST_SHOWN = 200;

/** In pixels: an axis, how far above the point its name stands, and how near a click must be. */
const AXIS = 22;
const RISE = 34;
const REACH = 10;

const AXES = ['x', 'y', 'z'] as const;

const visible = new WeakMap<JsonObject, Thing[]>();

/** None while a creation is being sculpted. */
function shownEmpties(work: Work, lens: Lens): Thing[] {
  const { document, entered } = work;
  if (entered !== undefined || !document.empties) return [];
  if (!visible.has(document)) {
    const paths = Object.keys(document.empties).map((name) => ['empties', name]);
    const shown = paths.filter((path) => !isHidden(document, path));
    visible.set(document, thingsAt(work, shown));
  }
  const all = visible.get(document)!;
  if (all.length <= MOST_SHOWN) return all;
  return all
    .map((thing) => ({ thing, away: distance(frameOfThing(thing).origin, lens.pose.target) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_SHOWN)
    .map(({ thing }) => thing);
}

export function chosenEmpties(bench: Bench): Thing[] {
  const work = bench.work();
  const paths = bench.others().filter((path) => isEmptyPath(path) && entryAt(work.document, path));
  return thingsAt(work, paths);
}

export function emptyMarks(bench: Bench, lens: Lens): Mark[] {
  const chosen = new Set(chosenEmpties(bench).map(({ entry }) => entry));
  return shownEmpties(bench.work(), lens).flatMap((thing) => {
    const frame = frameOfThing(thing);
    const { origin } = frame;
    const [pixel, tone] = [
      lens.pixelAt(origin),
      chosen.has(thing.entry) ? 'selected' : 'plain',
    ] as const;
    return [
      ...AXES.map((axis) =>
        lines(lens, [[origin, along(origin, normalized(frame[axis]), AXIS * pixel)]], axis),
      ),
      ...dots(lens, [origin], tone, 'diamond'),
      ...label(lens, along(origin, lens.up, RISE * pixel), String(thing.path[1]), tone),
    ];
  });
}

export function emptyAt(bench: Bench, point: Point): KeyPath | undefined {
  const lens = bench.lens();
  let [nearest, least]: [KeyPath | undefined, number] = [undefined, REACH];
  for (const thing of shownEmpties(bench.work(), lens)) {
    const at = lens.project(frameOfThing(thing).origin);
    if (at && gap(at, point) <= least) [nearest, least] = [thing.path, gap(at, point)];
  }
  return nearest;
}
