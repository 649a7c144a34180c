/** What a GPUScene takes and gives. The names are luma.gl's. */
import type { GPUSceneRecord, GPUSceneRecordPatch } from './record';

export interface GPUSceneBuffers {
  readonly records: GPUBuffer;
  readonly state: GPUBuffer;
}

export interface GPUSceneBufferOwnership {
  readonly records?: boolean;
  readonly state?: boolean;
}

export interface GPUSceneProps {
  /** Begins the labels of its buffers. */
  readonly id?: string;
  /** In records. Default: the length of `records`, if that is an array. */
  readonly capacity?: number;
  /** Read once, and copied one by one, so a generator may reuse what it yields. */
  readonly records?: Iterable<GPUSceneRecord>;
  /** The slots that are already in use in `buffers`, holes included. */
  readonly recordCount?: number;
  /** How many of those are live. Default: all. */
  readonly activeCount?: number;
  /** Without `records`, neither is written, so the state block must be filled in already. */
  readonly buffers?: GPUSceneBuffers;
  /** Which of `buffers` go with the scene when it is destroyed. Default: neither. */
  readonly ownsBuffers?: boolean | GPUSceneBufferOwnership;
}

/** Applied in this order. An id may appear only once in the whole of it. */
export interface GPUSceneMutation {
  readonly remove?: readonly number[];
  readonly update?: readonly GPUSceneRecordPatch[];
  readonly insert?: readonly GPUSceneRecord[];
  readonly compact?: boolean;
}

export interface GPUSceneMove {
  readonly id: number;
  readonly from: number;
  readonly to: number;
}

export interface GPUSceneMutationResult {
  readonly insertedIds: readonly number[];
  readonly updatedIds: readonly number[];
  readonly removedIds: readonly number[];
  readonly moves: readonly GPUSceneMove[];
  /** How many records at the end of `insert` found no slot. */
  readonly overflowCount: number;
  /** Queue writes and their bytes, with the state block's. */
  readonly writeCount: number;
  readonly uploadedByteLength: number;
  readonly recordCount: number;
  readonly activeCount: number;
}

export interface GPUSceneStats {
  readonly capacity: number;
  readonly recordCount: number;
  readonly activeCount: number;
  readonly recordByteLength: number;
  readonly recordBufferByteLength: number;
  readonly stateBufferByteLength: number;
  /** Both buffers together. */
  readonly outputByteLength: number;
}
