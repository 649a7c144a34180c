import type { KeyPath } from '../../../shared/document/fault';
import { isFixturePath } from '../../../shared/document/paths';
import { isEmpty } from '../../../shared/document/selection';
import { entryAt } from '../../../shared/document/written';
import type { Selection } from '../../../shared/protocol/edits';
import { type Bench, gap, type Pointer } from '../bench';
import { fixtureHandles, fixtureHint } from '../fixtures/chosen';
import { fixtureAt } from '../fixtures/icons';
import type { Gesture, Handle, Tool } from '../gesture';
import type { PointEditor } from '../handles/point-editor';
import { sizeHandles } from '../handles/size-handles';
import type { Lens } from '../lens';
import { lines, type Mark } from '../marks';
import { poseHint } from '../motion/pose-subject';
import { placeHandles, placeHint } from '../places/place-handles';

import { placeAt } from '../places/places';
import { soleNode, thingsAt } from '../scene/entered';
import { ghostsOf, wiresOfThing } from '../scene/outlines';
import { type GizmoKind, gizmoOf } from '../transform/gizmo';
import { selectionSubject } from '../transform/selection-subject';
import { releasePart } from '../views/camera-handles';
import { cameraAt } from '../views/cameras';
import { faceAt, outlineOf, standingFace } from '../views/faces';
import {
  chooseFixtures,
  chosenAt,
  chosenWithin,
  enter,
  fixturesWithin,
  joined,
  type Joining,
  leave,
  nodeAt,
  otherAt,
  placementAt,
} from './choosing';

/** Selects, enters and leaves. With a gizmo it is the Move, Turn or Scale tool. */
export class SelectTool implements Tool {
  private hovered: KeyPath | undefined;
  private hoveredFace: KeyPath | undefined;

  constructor(
    private readonly bench: Bench,
    private readonly points: PointEditor,
    private readonly gizmo?: GizmoKind,
  ) {}

  hint(): string {
    const { entered, selection } = this.bench.work();
    if (this.gizmo === 'move' && this.points.list)
      return 'Drag a point, or + for a new one · Click a point for its own handles · Alt-click: remove it';
    const ownHint =
      this.gizmo &&
      (poseHint(this.bench) ??
        (this.gizmo === 'move' && (fixtureHint(this.bench) ?? placeHint(this.bench))));
    if (ownHint) return ownHint;
    if (this.gizmo && (!isEmpty(selection) || selectionSubject(this.bench)))
      return 'Drag a handle, or click it and type · Alt-drag: duplicate · G, R, S: move, turn, scale';
    const drags = this.gizmo
      ? 'Drag: orbit · Shift-drag: pan · Ctrl-drag: box'
      : 'Drag: box · Alt-drag: orbit';
    return entered === undefined
      ? `Click: select · Double-click: sculpt it · ${drags}`
      : `Click: select a shape · Tab: leave · ${drags}`;
  }

  handles(lens: Lens): Handle[] {
    const { bench, gizmo, points } = this;
    const point = gizmo === 'move' ? points.subject : undefined;
    const subject = gizmo && (point ?? selectionSubject(bench));
    if (!gizmo || !subject) return [];
    const node = gizmo === 'move' ? soleNode(bench.work()) : undefined;
    return [
      ...gizmoOf(bench, subject, gizmo, lens),
      ...(node && !point ? sizeHandles(bench, node, lens) : []),
      ...(node ? points.handles(lens) : []),
      ...(gizmo === 'move' ? [...fixtureHandles(bench, lens), ...placeHandles(bench, lens)] : []),
    ];
  }

  marks(lens: Lens): Mark[] {
    const { bench, hovered } = this;
    const work = bench.work();
    const face = this.hoveredFace && placeAt(bench, this.hoveredFace);
    const isThere = hovered && work.entered !== undefined && entryAt(work.document, hovered);
    return [
      ...(face ? [lines(lens, [outlineOf(standingFace(face))], 'plain')] : []),
      ...ghostsOf(bench, lens).map(({ mark }) => mark),
      ...thingsAt(work, isThere ? [hovered] : []).map((thing) =>
        lines(lens, wiresOfThing(thing, lens), 'plain', { weight: 'faint' }),
      ),
    ];
  }

  async hover(pointer: Pointer | undefined): Promise<void> {
    const isSculpting = this.bench.work().entered !== undefined;
    this.hovered = pointer && isSculpting ? await nodeAt(this.bench, pointer) : undefined;
    const picks = pointer && !this.bench.isPlaying();
    this.hoveredFace = picks ? (await faceAt(this.bench, pointer))?.path : undefined;
  }

  press(start: Pointer): Gesture | undefined {
    return !this.gizmo || start.ctrl ? this.box(start) : undefined;
  }

  async click(pointer: Pointer): Promise<void> {
    const { bench } = this;
    const how = pointer.shift || pointer.ctrl ? 'toggle' : 'replace';
    const other = await otherAt(bench, pointer);
    this.clear();
    if (other?.via !== undefined) bench.enter(other.via);
    if (other) await chooseFixtures(bench, [other.path], how);
    else await this.select(await chosenAt(bench, pointer), how);
  }

  async doubleClick(pointer: Pointer): Promise<void> {
    const { bench } = this;
    const camera = cameraAt(bench, pointer);
    if (camera) return bench.show({ override: String(camera[1]) });
    if (fixtureAt(bench, pointer) ?? (await faceAt(bench, pointer))) return;
    const id = await placementAt(bench, pointer);
    if (id === bench.work().entered) return;
    if (id !== undefined) await enter(bench, id);
    else if (!(await nodeAt(bench, pointer))) await leave(bench);
  }

  clear(): boolean {
    return releasePart(this.bench) || this.points.clear();
  }

  /** A miss while adding to lights keeps them. */
  private async select(chosen: Selection, how: Joining): Promise<void> {
    const { bench } = this;
    if (how !== 'replace' && isEmpty(chosen)) return;
    if (bench.others().length > 0) await bench.chooseOthers([]);
    await bench.edits.select(joined(bench.work().selection, chosen, how));
  }

  private box(start: Pointer): Gesture {
    const { bench } = this;
    let end = start;
    const removes = start.ctrl && !this.gizmo;
    const how = removes ? 'remove' : start.shift ? 'add' : 'replace';
    return {
      hint: 'Release to select what has its centre in the box · Esc: cancel',
      move: (pointer) => void (end = pointer),
      marks() {
        const corners = [start, { x: end.x, y: start.y }, end, { x: start.x, y: end.y }, start];
        return [{ kind: 'lines', runs: [corners], tone: 'selected', style: 'tinted' }];
      },
      finish: async () => {
        if (gap(start, end) === 0) return this.click(start);
        const chosen = chosenWithin(bench, start, end);
        const fixtures = fixturesWithin(bench, start, end);
        // Lights and placements are not chosen together, so it goes on with the kind that is.
        const prefers = bench.others().some(isFixturePath) || isEmpty(chosen);
        if (fixtures.length > 0 && prefers) await chooseFixtures(bench, fixtures, how);
        else await this.select(chosen, how);
      },
      cancel: () => undefined,
    };
  }
}
