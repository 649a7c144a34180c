import { sameJson } from '../../../shared/document/json';
import { nodeAddressOf } from '../../../shared/document/selection';
import type { KeyPath } from '../../../shared/document/fault';
import { along, ORIGIN, scaled } from '../../../shared/geometry/vector';
import type { Op } from '../../../shared/protocol/edits';
import { type Bench, gap, type Point } from '../bench';
import { Change, type Handle } from '../gesture';
import type { Lens } from '../lens';
import { dots, lines } from '../marks';
import { soleNode } from '../scene/entered';
import { axesWithin, circle, meanScale } from '../space';
import { MoveGesture } from '../transform/move-gesture';
import type { Subject } from '../transform/subject';
import { type Numbers, PointList } from './point-list';
import { lengthHandle } from './size-handles';

/** In pixels. Points closer than this share a handle until the view comes nearer. */
const CROWDED = 6;
/** In pixels: how far from its neighbours a new point must be, to be offered. */
const ROOM_TO_INSERT = 16;
const SHORTEST_RADIUS = 20;

function nameIn({ hole }: PointList, name: string): string {
  return hole === undefined ? name : `hole ${hole + 1} ${name}`;
}

/** Edits the selected path or profile point by point. One point may be active, and then has the gizmo. */
export class PointEditor {
  private chosen: { readonly path: KeyPath; readonly index: number } | undefined;

  constructor(private readonly bench: Bench) {}

  private get lists(): PointList[] {
    return PointList.allOf(soleNode(this.bench.work()));
  }

  /** The one with the active point, or else the node's own. */
  get list(): PointList | undefined {
    const { lists, chosen } = this;
    return lists.find(({ path }) => sameJson(path, chosen?.path)) ?? lists.at(0);
  }

  /** It lapses when its node is no longer selected, or no longer has that point. */
  get active(): number | undefined {
    const { list, chosen } = this;
    if (chosen && list?.points[chosen.index] && sameJson(list.path, chosen.path))
      return chosen.index;
    return (this.chosen = undefined);
  }

  get subject(): Subject | undefined {
    return this.active === undefined ? undefined : this.subjectAt(this.list!, this.active, false);
  }

  /** Gives whether a point was active. */
  clear(): boolean {
    const wasActive = this.active !== undefined;
    this.chosen = undefined;
    return wasActive;
  }

  /** From the last point of one list, it goes on to the first of the next. */
  step(by: 1 | -1): void {
    const { lists, list, active = by > 0 ? -1 : 0 } = this;
    if (!list) return;
    if (list.points[active + by]) return this.choose(list, active + by);
    const next = lists.at((1 + (list.hole ?? -1) + by) % lists.length)!;
    this.choose(next, by > 0 ? 0 : next.points.length - 1);
  }

  async insertAfterActive(): Promise<void> {
    const { list, active } = this;
    if (!list || active === undefined) return;
    const ops = list.insert(active + 1, list.proposed(active + 1));
    if (await this.bench.edits.edit('Insert a point', ops)) this.choose(list, active + 1);
  }

  async remove(index = this.active, list = this.list): Promise<void> {
    const { bench } = this;
    if (!list || index === undefined) return;
    if (list.points.length <= list.fewest && list.hole !== undefined) return this.removeHole(list);
    if (list.points.length <= list.fewest)
      return bench.tell(list.isPath ? 'A path needs a point.' : 'A profile needs three corners.');
    if (await bench.edits.edit('Remove a point', list.remove(index)))
      this.choose(list, Math.max(index - 1, 0));
  }

  handles(lens: Lens): Handle[] {
    const { lists, list } = this;
    if (!list) return [];
    return [
      ...lists.flatMap((each) => this.insertions(each, lens)),
      ...lists.slice(1).flatMap((hole) => this.middle(hole, lens)),
      ...lists.flatMap((each) => this.points(each, lens)),
      ...this.radius(list, lens),
    ];
  }

  private points(list: PointList, lens: Lens): Handle[] {
    const active = sameJson(list.path, this.chosen?.path) ? this.active : undefined;
    let last: Point | undefined;
    return list.points.flatMap((point, i): Handle[] => {
      const marks = dots(lens, [list.placeOf(point)], 'selected');
      if (!marks[0] || i === active || (last && gap(last, marks[0].at) < CROWDED)) return [];
      last = marks[0].at;
      const grab: Handle['grab'] = async (pointer) => {
        if (pointer.alt) return void (await this.remove(i, list));
        this.choose(list, i);
        return this.drag(this.subjectAt(list, i, false), pointer);
      };
      return [{ name: nameIn(list, `point ${i + 1}`), marks, grab }];
    });
  }

  /** It moves a whole hole. */
  private middle(hole: PointList, lens: Lens): Handle[] {
    const marks = dots(lens, [hole.placeOf(hole.middle)], 'selected', 'diamond');
    const grab: Handle['grab'] = async (pointer) => {
      if (pointer.alt) return void (await this.removeHole(hole));
      this.clear();
      const subject = this.subjectOf(hole, hole.middle, (verb) => {
        const change = new Change(this.bench, `${verb} a hole`);
        return {
          apply: (motion) => motion.kind === 'move' && change.preview(hole.moveAll(motion.by)),
          commit: () => change.commit(),
          cancel: () => change.cancel(),
        };
      });
      return this.drag(subject, pointer);
    };
    return marks[0] ? [{ name: nameIn(hole, 'middle'), marks, grab }] : [];
  }

  private async removeHole(hole: PointList): Promise<void> {
    if (await this.bench.edits.edit('Remove a hole', hole.removeHole())) this.clear();
  }

  private choose(list: PointList, index: number): void {
    this.chosen = { path: list.path, index };
  }

  /** A click only makes the point active. */
  private drag(subject: Subject, pointer: Point): MoveGesture {
    const gesture = new MoveGesture(this.bench, subject, { x: pointer.x, y: pointer.y });
    gesture.afterClick = undefined;
    return gesture;
  }

  private insertions(list: PointList, lens: Lens): Handle[] {
    const { points, isPath } = list;
    return Array.from({ length: points.length + Number(isPath) }, (_, i): Handle[] => {
      const index = isPath ? i : i + 1;
      const marks = dots(lens, [list.placeOf(list.proposed(index))], 'plain', 'plus', 4.5);
      const neighbour = lens.project(list.placeOf(points[Math.max(index - 1, 0)]));
      if (!marks[0] || !neighbour || gap(neighbour, marks[0].at) < ROOM_TO_INSERT) return [];
      const grab: Handle['grab'] = (pointer) =>
        this.drag(this.subjectAt(list, index, true), pointer);
      return [{ name: nameIn(list, `new point ${index + 1}`), marks, grab }];
    }).flat();
  }

  private radius(list: PointList, lens: Lens): Handle[] {
    const { active } = this;
    if (active === undefined) return [];
    const point = list.points[active];
    const value = point.at(list.radiusAt) ?? 0;
    const [centre, scale] = [list.placeOf(point), meanScale(list.frame)];
    const rate = scaled(lens.right, -scale);
    // Clear of the gizmo's centre, however thin the path is.
    const reach = Math.max(value, (SHORTEST_RADIUS * lens.pixelAt(centre)) / scale);
    const ops = (radius: number): Op[] => list.setRadius(active, radius);
    const length = { name: 'radius', value, at: along(centre, rate, reach), rate, ops };
    const handle = lengthHandle(this.bench, { ...length, mayBeZero: true }, lens, 'square');
    const ring = lines(lens, [circle(centre, lens.right, lens.up, value * scale)], 'selected');
    return [{ ...handle, guides: list.isPath ? [ring] : [] }];
  }

  private subjectAt(list: PointList, index: number, isNew: boolean): Subject {
    const point = isNew ? list.proposed(index) : list.points[index];
    return this.subjectOf(list, point, (verb) => {
      const change = new Change(this.bench, `${isNew ? 'Insert' : verb} a point`);
      const put = (by = ORIGIN): void =>
        change.preview(list[isNew ? 'insert' : 'set'](index, list.moved(point, by)));
      if (isNew) put();
      return {
        apply: (motion) => motion.kind === 'move' && put(motion.by),
        commit: async () => (await change.commit()) && this.choose(list, index),
        cancel: () => change.cancel(),
      };
    });
  }

  private subjectOf(list: PointList, point: Numbers, grip: Subject['grip']): Subject {
    return {
      pivot: list.placeOf(point),
      ownAxes: axesWithin(list.frame),
      keepsOwnAxes: !list.isPath,
      flat: list.isPath ? undefined : 2,
      itself: { placements: [], nodes: [nodeAddressOf(list.thing.path)!] },
      grip,
    };
  }
}
