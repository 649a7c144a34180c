/**
 * A flat table of objects on the GPU, of fixed capacity, each under an id that outlasts its slot.
 * The interface and the writes are those of luma.gl's GPUScene. It departs in cost: the CPU's copy
 * is packed, and a transaction never looks at a slot that it does not change.
 */
import type { GPUCommandGraph } from '../graph/command-graph';
import {
  checkBuffers,
  checkedCapacity,
  checkedCounts,
  checkedTable,
  checkMutation,
  sceneBufferUsage,
} from './checks';
import {
  GPU_SCENE_RECORD_BYTE_LENGTH as RECORD_BYTES,
  GPU_SCENE_RECORD_LAYOUT,
  GPU_SCENE_STATE_BYTE_LENGTH as STATE_BYTES,
  type GPUSceneStoredRecord,
  isUint32,
  stateBlock,
} from './record';
import { RecordTable } from './record-table';
import type {
  GPUSceneMutation,
  GPUSceneMutationResult,
  GPUSceneProps,
  GPUSceneStats,
} from './types';
import { type GPUSceneView, sceneView } from './view';

export class GPUScene {
  readonly id: string;
  readonly capacity: number;
  readonly recordBuffer: GPUBuffer;
  readonly stateBuffer: GPUBuffer;

  /** An opaque scene, whose records only the GPU has seen, has none. */
  private readonly table: RecordTable | undefined;
  private readonly counts: { readonly recordCount: number; readonly activeCount: number };
  private readonly owned: GPUBuffer[] = [];
  private destroyed = false;

  constructor(
    readonly device: GPUDevice,
    props: GPUSceneProps,
  ) {
    const { id = 'gpu-scene', records = [], buffers, ownsBuffers = false } = props;
    this.id = id;
    this.capacity = checkedCapacity(props);
    if (buffers) checkBuffers(buffers, this.capacity);
    const filled = checkedTable(records, this.capacity);
    const declared = checkedCounts(props, this.capacity, filled?.activeCount ?? 0);
    this.table = declared.recordCount === 0 ? new RecordTable(this.capacity) : filled;
    this.counts = this.table ?? declared;

    const adopt = (role: 'records' | 'state', size: number): GPUBuffer => {
      const buffer =
        buffers?.[role] ??
        device.createBuffer({ label: `${id}-${role}`, size, usage: sceneBufferUsage() });
      if (!buffers || (typeof ownsBuffers === 'object' ? ownsBuffers[role] : ownsBuffers))
        this.owned.push(buffer);
      return buffer;
    };
    this.recordBuffer = adopt('records', this.capacity * RECORD_BYTES);
    this.stateBuffer = adopt('state', STATE_BYTES);
    this.uploadAll();
  }

  /** Whether the CPU knows the ids and the holes, which a transaction needs. */
  get mutable(): boolean {
    return this.table !== undefined;
  }

  /** One past the last live slot, so it counts holes. */
  get recordCount(): number {
    return this.counts.recordCount;
  }

  get activeCount(): number {
    return this.counts.activeCount;
  }

  get stats(): GPUSceneStats {
    const { capacity, recordCount, activeCount } = this;
    return {
      capacity,
      recordCount,
      activeCount,
      recordByteLength: RECORD_BYTES,
      recordBufferByteLength: capacity * RECORD_BYTES,
      stateBufferByteLength: STATE_BYTES,
      outputByteLength: capacity * RECORD_BYTES + STATE_BYTES,
    };
  }

  /** The slot that holds this id, until the next compaction. */
  getRecordIndex(id: number): number | undefined {
    return this.table?.slotOf(id);
  }

  /** Nothing for a hole. */
  getRecordId(slot: number): number | undefined {
    return this.table?.idAt(slot);
  }

  getRecord(id: number): GPUSceneStoredRecord | undefined {
    const slot = this.getRecordIndex(id);
    return slot === undefined ? undefined : this.table!.read(slot);
  }

  /** The live records, in slot order. An opaque scene knows of none. */
  *records(): Generator<GPUSceneStoredRecord, void> {
    const { table, recordCount } = this;
    if (!table) return;
    for (let slot = 0; slot < recordCount; slot++)
      if (table.idAt(slot) !== undefined) yield table.read(slot);
  }

  getRecordByteOffset(recordIndex: number): number {
    if (!isUint32(recordIndex) || recordIndex >= this.capacity)
      throw new Error(`scene "${this.id}" has no slot ${recordIndex}, of ${this.capacity}`);
    return recordIndex * RECORD_BYTES;
  }

  /** A copy of a slot's bytes, as the CPU last wrote them. */
  getRecordBytes(slot: number): Uint8Array<ArrayBuffer> {
    const byteOffset = this.getRecordByteOffset(slot);
    return new Uint8Array(this.knownTable().bytes.slice(byteOffset, byteOffset + RECORD_BYTES));
  }

  /** Does all of it, or throws and does none. Running out of slots is a result, not an error. */
  mutate(mutation: GPUSceneMutation): GPUSceneMutationResult {
    const table = this.knownTable();
    checkMutation(mutation, table);
    const { remove = [], update = [], insert = [], compact = false } = mutation;

    const formerCount = table.recordCount;
    const freed = remove.map((id) => table.remove(id));
    const patched = update.map((patch) => table.patch(patch));
    const fitting = insert.slice(0, this.capacity - table.activeCount);
    const written = patched.concat(fitting.map((record) => table.insert(record)));
    const end = Math.max(formerCount, table.recordCount);
    const moves = compact ? table.compact(end) : [];

    const cost = { writeCount: 1, uploadedByteLength: STATE_BYTES };
    const upload = (byteOffset: number, byteLength: number): void => {
      this.upload(byteOffset, byteLength);
      cost.writeCount++;
      cost.uploadedByteLength += byteLength;
    };
    if (!compact) {
      for (const slot of freed) upload(slot * RECORD_BYTES + GPU_SCENE_RECORD_LAYOUT.flags, 4);
      for (const slot of written) upload(slot * RECORD_BYTES, RECORD_BYTES);
    } else if (freed.length + written.length + moves.length > 0) {
      upload(0, end * RECORD_BYTES);
    }
    const overflowCount = insert.length - fitting.length;
    this.uploadState(overflowCount > 0);

    return {
      insertedIds: fitting.map(({ id }) => id),
      updatedIds: update.map(({ id }) => id),
      removedIds: [...remove],
      moves,
      overflowCount,
      ...cost,
      recordCount: table.recordCount,
      activeCount: table.activeCount,
    };
  }

  /** Closes the holes, and keeps the records' order. */
  compact(): GPUSceneMutationResult {
    return this.mutate({ compact: true });
  }

  /** A new scene with its own buffers, and the same records in the same slots. This one stays. */
  resized(capacity: number): GPUScene {
    const table = this.knownTable();
    if (capacity < table.recordCount)
      throw new Error(
        `a capacity of ${capacity} is less than the ${table.recordCount} slots in use`,
      );
    const scene = new GPUScene(this.device, { id: this.id, capacity });
    scene.table!.copyFrom(table);
    scene.uploadAll();
    return scene;
  }

  /** Adds no pass. */
  importToGraph(graph: GPUCommandGraph, id = this.id): GPUSceneView {
    if (graph.device !== this.device)
      throw new Error(`scene "${this.id}" and the graph are on different devices`);
    this.checkAlive();
    const records = graph.importBuffer(this.recordBuffer, `${id}-records`);
    const state = graph.importBuffer(this.stateBuffer, `${id}-state`);
    return sceneView(records, state, this.capacity, this.recordCount);
  }

  /** Leaves borrowed buffers alone. A second call does nothing. */
  destroy(): void {
    this.destroyed = true;
    for (const buffer of this.owned.splice(0)) buffer.destroy();
  }

  private checkAlive(): void {
    if (this.destroyed) throw new Error(`scene "${this.id}" was destroyed`);
  }

  private knownTable(): RecordTable {
    this.checkAlive();
    if (!this.table) throw new Error(`scene "${this.id}" is opaque: only the GPU has its records`);
    return this.table;
  }

  /** With no records there is nothing to say: new buffers are zero, and borrowed ones are filled. */
  private uploadAll(): void {
    if (!this.table?.recordCount) return;
    this.upload(0, this.recordCount * RECORD_BYTES);
    this.uploadState(false);
  }

  private upload(byteOffset: number, byteLength: number): void {
    const { bytes } = this.table!;
    this.device.queue.writeBuffer(this.recordBuffer, byteOffset, bytes, byteOffset, byteLength);
  }

  private uploadState(overflow: boolean): void {
    const block = stateBlock(this.recordCount, this.activeCount, overflow);
    this.device.queue.writeBuffer(this.stateBuffer, 0, block);
  }
}
