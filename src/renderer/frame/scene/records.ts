/** Keeps a GPUScene in step with the host's placements: one record each, whatever its mesh's size. */
import { type Box, grown, sizeOf } from '../../../shared/geometry/box';
import { magnitude, ORIGIN, perAxis } from '../../../shared/geometry/vector';
import type { RecordFacts, SceneFacts, UploadCost } from '../../../shared/protocol/measures';
import type { PlacementChanges, Placements } from '../../../shared/protocol/messages';
import { Refusal } from '../../../shared/refusal';
import { counted } from '../../../shared/wording';
import {
  GPU_SCENE_INVALID_REFERENCE as NONE,
  GPU_SCENE_RECORD_BYTE_LENGTH as RECORD_BYTES,
  GPU_SCENE_STATE_BYTE_LENGTH as STATE_BYTES,
  GPUScene,
  type GPUSceneBounds,
  type GPUSceneMutation,
  type GPUSceneRecord,
} from '../../gpu/scene';
import type { Groups } from './groups';

const LEAST_CAPACITY = 256;

/** Past this many records, one write of them all is quicker than a write for each. */
const MANY = 4096;

/** Of a mesh's diagonal. A record's bounds leave this room, so that most edits of a mesh touch no record. */
const ROOM = 0.02;

/** In a transform's bottom row, which is idle. The shaders' `poseRowOf` reads it. */
const POSE_ROW_AT = 3;

const NO_BOUNDS: GPUSceneBounds = { minimum: ORIGIN, maximum: ORIGIN };

function suits({ minimum, maximum }: GPUSceneBounds, box: Box): boolean {
  const holds = minimum.every((low, i) => low <= box.min[i] && box.max[i] <= maximum[i]);
  return (
    holds && magnitude(sizeOf({ min: minimum, max: maximum })) <= 1.25 * magnitude(sizeOf(box))
  );
}

export class SceneRecords {
  scene: GPUScene;
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;
  /** Counts the changes of which records there are, and of their places and bounds. */
  version = 0;
  /** Of the last change of placements, or compaction. */
  lastUpload: UploadCost | undefined;

  /** By group. */
  private members: Set<number>[] = [];
  private readonly bounds: GPUSceneBounds[] = [];
  /** By id, for those that have one. */
  private commandSlots: ReadonlyMap<number, number> = new Map();
  private poseRows: ReadonlyMap<number, number> = new Map();

  constructor(
    private readonly device: GPUDevice,
    private readonly groups: Groups,
  ) {
    this.scene = new GPUScene(device, { id: 'scene', capacity: LEAST_CAPACITY });
  }

  get facts(): SceneFacts {
    const { capacity, recordCount, activeCount, outputByteLength } = this.scene.stats;
    const groups = this.groups.names
      .map((creation, id) => ({ id, creation, records: this.members[id]?.size ?? 0 }))
      .filter(({ records }) => records > 0);
    return {
      capacity,
      recordCount,
      activeCount,
      outputByteLength,
      groups,
      lastUpload: this.lastUpload,
    };
  }

  idsOf(creation: string): ReadonlySet<number> {
    return this.members[this.groups.idOf(creation)] ?? new Set();
  }

  factsOf(id: number): RecordFacts | null {
    const record = this.scene.getRecord(id);
    if (!record) return null;
    const { groupId, geometryId, commandSlot, bounds, transform } = record;
    const slot = this.scene.getRecordIndex(id)!;
    return {
      id,
      slot,
      byteOffset: this.scene.getRecordByteOffset(slot),
      words: [...new Uint32Array(this.scene.getRecordBytes(slot).buffer)],
      creation: this.groups.names[groupId],
      groupId,
      geometryId,
      commandSlot: commandSlot === NONE ? null : commandSlot,
      bounds: { min: bounds.minimum, max: bounds.maximum },
      position: perAxis((i) => transform[12 + i]),
    };
  }

  change({ set, removed }: PlacementChanges): void {
    this.version++;
    if (removed === 'others') {
      this.members = [];
      this.lastUpload = this.replace(this.enrolled(set), set.ids.length);
      return;
    }
    const leave = (id: number): boolean | undefined =>
      this.members[this.scene.getRecord(id)?.groupId ?? NONE]?.delete(id);
    removed.forEach(leave);
    set.ids.forEach(leave);
    const records = [...this.enrolled(set)];
    const isKnown = ({ id }: GPUSceneRecord): boolean =>
      this.scene.getRecordIndex(id) !== undefined;
    this.lastUpload = this.mutate({
      remove: [...removed],
      update: records.filter(isKnown),
      insert: records.filter((record) => !isKnown(record)),
    });
  }

  /** Makes the bounds in each creation's records hold its mesh. */
  fit(meshes: readonly { creation: string; bounds: Box }[]): void {
    const changed = meshes.flatMap(({ creation, bounds }) => {
      const group = this.groups.idOf(creation);
      if (suits(this.bounds[group] ?? NO_BOUNDS, bounds)) return [];
      const { min, max } = grown(bounds, ROOM * magnitude(sizeOf(bounds)));
      this.bounds[group] = { minimum: min, maximum: max };
      return [group];
    });
    const count = changed.reduce((sum, group) => sum + (this.members[group]?.size ?? 0), 0);
    if (count > 0) this.version++;
    if (count > MANY) this.replace(this.refreshed(), this.scene.activeCount);
    else if (count > 0)
      this.mutate({
        update: changed.flatMap((group) =>
          [...(this.members[group] ?? [])].map((id) => ({ id, bounds: this.bounds[group] })),
        ),
      });
  }

  /** Every other record gets none. */
  setCommandSlots(slots: ReadonlyMap<number, number>): void {
    const update = [...new Set([...this.commandSlots.keys(), ...slots.keys()])]
      .filter(
        (id) =>
          slots.get(id) !== this.commandSlots.get(id) &&
          this.scene.getRecordIndex(id) !== undefined,
      )
      .map((id) => ({ id, commandSlot: slots.get(id) ?? NONE }));
    this.commandSlots = slots;
    if (update.length > 0) this.mutate({ update });
  }

  /** Every other record is drawn where it stands. */
  setPoseRows(rows: ReadonlyMap<number, number>): void {
    const ids = [...new Set([...this.poseRows.keys(), ...rows.keys()])].filter(
      (id) => rows.get(id) !== this.poseRows.get(id),
    );
    this.poseRows = rows;
    const update = ids.flatMap((id) => {
      const transform = this.scene.getRecord(id)?.transform.with(POSE_ROW_AT, rows.get(id) ?? 0);
      return transform ? { id, transform } : [];
    });
    if (update.length > 0) this.mutate({ update });
  }

  compact(): UploadCost {
    return (this.lastUpload = this.mutate({ compact: true }));
  }

  destroy(): void {
    this.scene.destroy();
  }

  /** Each joins its group as it is given out. */
  private *enrolled({ ids, creations, names, matrices }: Placements): Generator<GPUSceneRecord> {
    const groupIds = names.map((name) => this.groups.idOf(name));
    for (let i = 0; i < ids.length; i++) {
      const [id, groupId] = [ids[i], groupIds[creations[i]]];
      (this.members[groupId] ??= new Set()).add(id);
      const [transform, row] = [matrices.subarray(16 * i, 16 * i + 16), this.poseRows.get(id)];
      yield {
        id,
        groupId,
        geometryId: groupId,
        commandSlot: this.commandSlots.get(id) ?? NONE,
        bounds: this.bounds[groupId] ?? NO_BOUNDS,
        transform: row ? transform.with(POSE_ROW_AT, row) : transform,
      };
    }
  }

  private *refreshed(): Generator<GPUSceneRecord> {
    for (const record of this.scene.records())
      yield { ...record, bounds: this.bounds[record.groupId] ?? NO_BOUNDS };
  }

  /** What does not fit goes into a larger scene, with every record in its old slot. */
  private mutate(mutation: GPUSceneMutation): UploadCost {
    const { overflowCount, writeCount, uploadedByteLength, moves } = this.scene.mutate(mutation);
    this.uploadedBytes += uploadedByteLength;
    if (overflowCount === 0) return { writeCount, uploadedByteLength, moves: moves.length };

    const moved = this.adopt(
      this.scene.resized(this.capacityFor(this.scene.capacity + overflowCount)),
    );
    const rest = this.mutate({ insert: mutation.insert!.slice(-overflowCount) });
    return {
      writeCount: writeCount + moved.writeCount + rest.writeCount,
      uploadedByteLength: uploadedByteLength + moved.uploadedByteLength + rest.uploadedByteLength,
      moves: 0,
    };
  }

  private replace(records: Iterable<GPUSceneRecord>, count: number): UploadCost {
    return this.adopt(
      new GPUScene(this.device, { id: 'scene', capacity: this.capacityFor(count), records }),
    );
  }

  private adopt(scene: GPUScene): UploadCost {
    this.scene.destroy();
    this.scene = scene;
    const uploadedByteLength =
      scene.recordCount > 0 ? scene.recordCount * RECORD_BYTES + STATE_BYTES : 0;
    this.uploadedBytes += uploadedByteLength;
    return { writeCount: scene.recordCount > 0 ? 2 : 0, uploadedByteLength, moves: 0 };
  }

  private capacityFor(count: number): number {
    const most = Math.floor(this.device.limits.maxStorageBufferBindingSize / RECORD_BYTES);
    if (count > most) throw new Refusal(`this GPU can hold at most ${counted(most, 'placement')}`);
    return Math.min(Math.max(Math.ceil(1.25 * count), LEAST_CAPACITY), most);
  }
}
