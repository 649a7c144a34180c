/**
 * Keeps a view's content where this frame's poses have it. A posed placement's record only names a row
 * of the poses, so a frame of motion changes no record: it costs one upload, however large the scene is.
 */
import { sameJson } from '../../../shared/document/json';
import { type Box, enclosingAll, mapBox } from '../../../shared/geometry/box';
import { formerSelfOf, type Posed } from '../../../shared/motion/motion';
import { AT_REST, type Moved } from '../../../shared/motion/rig';
import type { ViewState } from '../../../shared/protocol/messages';
import type { SeatView } from '../../../shared/protocol/poses';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { IDENTITY } from '../../gpu/scene/record';
import type { Content } from '../content';
import type { Kit, Named } from '../kit';
import { Absent } from '../stand-ins';
import { haveSameCast, idsThatMoved, type PosedById } from './changes';
import { jointsOf, movedBy, type Spread, spreadsOf } from './joints';
import { MOST_POSE_ROWS, PoseRows } from './pose-rows';

export const NOTHING_POSED: PosedById = new Map();

/** What moves in one frame is told to the shadows as at most this many boxes. */
const MOST_BOXES = 16;

const NO_MESH: Spread = { ...AT_REST, bounds: undefined, stretch: 1 };

/** The joints that placements share while they play in step. */
interface Shared {
  readonly creation?: string;
  readonly before?: readonly Moved[];
  readonly whole: Spread;
  readonly firstRow: number;
}

export class Posing {
  /** Counts the changes of the poses and of the fade. */
  turn = 0;
  /** Counts the changes of who is posed, which change records. */
  version = 0;
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;
  posed = NOTHING_POSED;

  /** By seat. Each is there only while it thins something. */
  private fades: readonly SeatView['fade'][] = [];
  /** As the view's last sample had them. */
  private drawn = NOTHING_POSED;
  private boxes: ReadonlyMap<number, Box> = new Map();
  private figures = new Set<number>();
  private readonly rows: PoseRows;

  constructor(
    private readonly kit: Kit,
    private readonly content: Pick<
      Content,
      'records' | 'geometries' | 'extent' | 'disturbances' | 'recolors'
    >,
  ) {
    this.rows = new PoseRows(kit.device);
  }

  /** All that a graph's passes follow from. */
  causesIn(state: ViewState): unknown[] {
    return [this.rows.texture, this.fadeIn(state) !== undefined];
  }

  fadeIn({ seat }: ViewState): SeatView['fade'] {
    return seat === null ? undefined : this.fades[seat];
  }

  /** Gives whether the picture has changed. */
  set(posed: PosedById, given: readonly SeatView['fade'][]): boolean {
    const fades = given.map((fade) => (fade && fade.opacity < 1 ? fade : undefined));
    while (fades.length > 0 && !fades.at(-1)) fades.pop();
    const moved = haveSameCast(this.posed, posed) ? idsThatMoved(this.posed, posed) : undefined;
    if (moved?.length === 0 && sameJson(fades, this.fades)) return false;
    const cast = moved ?? [...new Set([...this.posed.keys(), ...posed.keys()])];
    const before = moved ? this.boxes : this.boxesOf(cast);
    [this.posed, this.fades] = [posed, fades];
    if (!moved) this.enrol();
    this.write();
    this.disturb(cast, before, moved ? this.boxes : this.boxesOf(cast));
    this.turn++;
    return true;
  }

  /** After a change of meshes, or of all records. */
  renew(): void {
    if (this.posed.size === 0) return;
    const before = this.boxes;
    this.figures = new Set(
      [...this.figures].filter((id) => this.content.records.scene.getRecord(id)),
    );
    this.enrol();
    this.write();
    this.disturb([...this.posed.keys()], before, this.boxes);
  }

  /** The next poses' way back leads to these. */
  noteDrawn(): void {
    this.drawn = this.posed;
  }

  importToGraph(graph: GPUCommandGraph, state: ViewState): Named {
    const [{ texture }, absent] = [this.rows, new Absent(graph)];
    const fading = (): object => ({
      id: this.fadeIn(state)!.id,
      twin: this.fadeIn(state)!.twin ?? this.fadeIn(state)!.id,
      lost: 1 - this.fadeIn(state)!.opacity,
    });
    return {
      HAS_MOTION: Number(texture !== undefined),
      poses: texture ? graph.importTexture(texture) : absent,
      fading: this.fadeIn(state) ? this.kit.uniform(graph, 'Fading', fading) : absent,
      restPlaces: absent,
      waysBack: absent,
    };
  }

  destroy(): void {
    this.rows.destroy();
  }

  private boxesOf(ids: readonly number[]): Map<number, Box> {
    return new Map(
      ids.flatMap((id) => {
        const box = this.content.extent.around([id]);
        return box ? [[id, box]] : [];
      }),
    );
  }

  /** Gives each figure a record, and each posed record its row. */
  private enrol(): void {
    const { records, extent, recolors } = this.content;
    const figures = [...this.posed.values()].filter(({ isFigure }) => isFigure);
    const ids = new Set(figures.map(({ id }) => id));
    const removed = Uint32Array.from([...this.figures].filter((id) => !ids.has(id)));
    records.setPoseRows(new Map([...this.posed.keys()].map((id, i) => [id, i + 1])));
    if (ids.size + removed.length > 0) {
      const set = {
        ids: Uint32Array.from(ids),
        creations: Uint32Array.from(figures.keys()),
        names: figures.map(({ creation }) => creation),
        matrices: Float32Array.from(figures.flatMap(() => IDENTITY)),
        colors: figures.flatMap(({ id, color }) => (color ? [[id, color] as const] : [])),
      };
      records.change({ set, removed });
      recolors.change({ set, removed });
    }
    this.figures = extent.figures = ids;
    this.version++;
  }

  private write(): void {
    const { posed, drawn, rows } = this;
    const boxes = new Map<number, Box>();
    const shared = new Map<readonly Moved[], Shared>();
    let [row, end] = [1, posed.size + 1];
    const share = ({ creation, rig, slots }: Posed, before: Posed | undefined): Shared => {
      const mesh = this.content.geometries.meshOf(creation);
      const joints = mesh && jointsOf(mesh);
      if (!joints?.all.length || end + joints.all.length > MOST_POSE_ROWS)
        return { whole: { ...NO_MESH, bounds: mesh?.bounds }, firstRow: 0 };
      const known = shared.get(slots);
      if (known?.creation === creation && known.before === before?.slots) return known;
      const earlier = before && movedBy(joints, before.rig, before.slots);
      const { each, whole } = spreadsOf(joints, movedBy(joints, rig, slots));
      const made = { creation, before: before?.slots, whole, firstRow: end };
      each.forEach((joint, i) => rows.set(end++, joint, earlier?.[i], joint));
      if (rig) shared.set(slots, made);
      return made;
    };
    for (const each of posed.values()) {
      const before = formerSelfOf(each, (id) => drawn.get(id));
      const { whole, firstRow } = share(each, before);
      rows.set(row++, each, before, whole, firstRow);
      if (whole.bounds) boxes.set(each.id, mapBox(each.frame, whole.bounds));
    }
    if (posed.size > 0) this.uploadedBytes += rows.upload(end);
    else rows.destroy();
    this.content.extent.follow((this.boxes = boxes));
  }

  private disturb(ids: readonly number[], ...states: ReadonlyMap<number, Box>[]): void {
    const size = Math.ceil(ids.length / MOST_BOXES);
    for (let first = 0; first < ids.length; first += size) {
      const boxes: Box[] = [];
      for (const id of ids.slice(first, first + size))
        for (const state of states) if (state.has(id)) boxes.push(state.get(id)!);
      this.content.disturbances.add(enclosingAll(boxes), undefined);
    }
  }
}
