import { bufferWith } from '../buffers';
import { sceneBufferUsage } from './checks';
import { GPUScene } from './gpu-scene';
import { GPU_SCENE_STATE_BYTE_LENGTH, stateBlock } from './record';

export interface GPUSceneTableBatch {
  /** Records in the scene's layout, from its first byte. */
  readonly buffer: GPUBuffer;
  readonly recordCount: number;
  /** How many of them have the active flag. Default: all. */
  readonly activeCount?: number;
}

export interface GPUSceneTable {
  readonly batches: readonly GPUSceneTableBatch[];
}

export interface GPUScenePartition {
  readonly batchIndex: number;
  /** The row of its first record in the whole table. */
  readonly firstRecord: number;
  readonly recordCount: number;
  /** Opaque. An empty batch keeps its place, but has none. */
  readonly scene: GPUScene | undefined;
}

export interface GPUScenePartitions {
  readonly partitions: readonly GPUScenePartition[];
  readonly stats: {
    readonly partitionCount: number;
    readonly recordCount: number;
    readonly activeCount: number;
    readonly borrowedByteLength: number;
    readonly ownedByteLength: number;
  };
  /** Frees the state blocks, and leaves the table's buffers alone. It may be called again. */
  destroy(): void;
}

function sceneOver(device: GPUDevice, id: string, batch: GPUSceneTableBatch): GPUScene {
  const { buffer: records, recordCount, activeCount = recordCount } = batch;
  const block = stateBlock(recordCount, activeCount, false);
  const state = bufferWith(device, `${id}-state`, sceneBufferUsage(), block);
  try {
    return new GPUScene(device, {
      id,
      capacity: recordCount,
      recordCount,
      activeCount,
      buffers: { records, state },
      ownsBuffers: { records: false, state: true },
    });
  } catch (error) {
    state.destroy();
    throw error;
  }
}

/** A scene over each batch, where it lies: no record is read, copied or written. */
export function makeGPUScenePartitionsFromGPUTable(
  device: GPUDevice,
  table: GPUSceneTable,
  { id = 'gpu-scene-table' }: { readonly id?: string } = {},
): GPUScenePartitions {
  const partitions: GPUScenePartition[] = [];
  const destroy = (): void => partitions.forEach(({ scene }) => scene?.destroy());
  const totals = { recordCount: 0, activeCount: 0, borrowedByteLength: 0, ownedByteLength: 0 };
  try {
    table.batches.forEach((batch, batchIndex) => {
      const { recordCount } = batch;
      const scene = recordCount === 0 ? undefined : sceneOver(device, `${id}-${batchIndex}`, batch);
      partitions.push({ batchIndex, firstRecord: totals.recordCount, recordCount, scene });
      if (!scene) return;
      totals.recordCount += recordCount;
      totals.activeCount += scene.activeCount;
      totals.borrowedByteLength += scene.stats.recordBufferByteLength;
      totals.ownedByteLength += GPU_SCENE_STATE_BYTE_LENGTH;
    });
  } catch (error) {
    destroy();
    throw error;
  }
  return { partitions, stats: { partitionCount: partitions.length, ...totals }, destroy };
}
