import type { BufferHandle, GraphDataView } from '../graph/handles';
import {
  GPU_SCENE_RECORD_BYTE_LENGTH,
  GPU_SCENE_RECORD_LAYOUT as RECORD,
  GPU_SCENE_STATE_LAYOUT as STATE,
} from './record';

type Words = GraphDataView<'uint32'>;
type Vectors = GraphDataView<'float32x4'>;

/** A scene as one graph sees it. Each field of the record has a row for every slot. */
export interface GPUSceneView {
  readonly capacity: number;
  /** As it was on import, so import after the frame's transactions. */
  readonly recordCount: number;
  readonly records: BufferHandle;
  readonly state: BufferHandle;
  readonly objectIds: Words;
  readonly flags: Words;
  readonly groupIds: Words;
  readonly geometryIds: Words;
  readonly commandSlots: Words;
  readonly boundsMinimum: Vectors;
  readonly boundsMaximum: Vectors;
  readonly transformColumns: readonly [Vectors, Vectors, Vectors, Vectors];
  readonly count: Words;
  readonly activeCount: Words;
  readonly overflow: Words;
}

/** By default, one u32. */
export function uint32View(
  buffer: BufferHandle,
  byteOffset = 0,
  length = 1,
  byteStride = 4,
): Words {
  return { buffer, format: 'uint32', length, byteOffset, byteStride };
}

export function sceneView(
  records: BufferHandle,
  state: BufferHandle,
  capacity: number,
  recordCount: number,
): GPUSceneView {
  const words = (byteOffset: number): Words =>
    uint32View(records, byteOffset, capacity, GPU_SCENE_RECORD_BYTE_LENGTH);
  const vectors = (byteOffset: number): Vectors => ({ ...words(byteOffset), format: 'float32x4' });
  const column = (index: number): Vectors => vectors(RECORD.transform + 16 * index);
  return {
    capacity,
    recordCount,
    records,
    state,
    objectIds: words(RECORD.objectId),
    flags: words(RECORD.flags),
    groupIds: words(RECORD.groupId),
    geometryIds: words(RECORD.geometryId),
    commandSlots: words(RECORD.commandSlot),
    boundsMinimum: vectors(RECORD.boundsMinimum),
    boundsMaximum: vectors(RECORD.boundsMaximum),
    transformColumns: [column(0), column(1), column(2), column(3)],
    count: uint32View(state, STATE.count),
    activeCount: uint32View(state, STATE.activeCount),
    overflow: uint32View(state, STATE.overflow),
  };
}
