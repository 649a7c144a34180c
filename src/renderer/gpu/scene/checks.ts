/** What a scene refuses. Each check runs before anything is allocated or changed. */
import {
  checkPatch,
  checkRecord,
  GPU_SCENE_RECORD_BYTE_LENGTH,
  GPU_SCENE_STATE_BYTE_LENGTH,
  type GPUSceneRecord,
  isUint32,
} from './record';
import { RecordTable } from './record-table';
import type { GPUSceneBuffers, GPUSceneMutation, GPUSceneProps } from './types';

/** A function, since Node has no `GPUBufferUsage` until a device has been requested. */
export function sceneBufferUsage(): GPUBufferUsageFlags {
  return GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
}

export function checkedCapacity({ capacity, records }: GPUSceneProps): number {
  const wanted = capacity ?? (Array.isArray(records) ? records.length : undefined);
  if (wanted === undefined) throw new Error('a scene needs a capacity, or an array of records');
  if (!isUint32(wanted) || wanted === 0)
    throw new Error(`a scene's capacity is a whole number of at least 1, not ${wanted}`);
  return wanted;
}

function checkBuffer(role: string, { size, usage }: GPUBuffer, bytes: number): void {
  if (size < bytes) throw new Error(`the ${role} buffer has ${size} bytes, and needs ${bytes}`);
  if ((usage & sceneBufferUsage()) !== sceneBufferUsage())
    throw new Error(`the ${role} buffer needs the usages STORAGE, COPY_SRC and COPY_DST`);
}

export function checkBuffers({ records, state }: GPUSceneBuffers, capacity: number): void {
  checkBuffer('record', records, capacity * GPU_SCENE_RECORD_BYTE_LENGTH);
  checkBuffer('state', state, GPU_SCENE_STATE_BYTE_LENGTH);
  if (records === state) throw new Error('the records and the state each need their own buffer');
}

/** Nothing, if there are no records. */
export function checkedTable(
  records: Iterable<GPUSceneRecord>,
  capacity: number,
): RecordTable | undefined {
  let table: RecordTable | undefined;
  for (const record of records) {
    table ??= new RecordTable(capacity);
    checkRecord(record);
    if (table.slotOf(record.id) !== undefined) throw new Error(`id ${record.id} is given twice`);
    if (table.activeCount === capacity)
      throw new Error(`there are more records than the capacity of ${capacity}`);
    table.insert(record);
  }
  return table;
}

/** @param given How many records came with the props. */
export function checkedCounts(
  props: GPUSceneProps,
  capacity: number,
  given: number,
): { recordCount: number; activeCount: number } {
  const { buffers, recordCount = given, activeCount = recordCount } = props;
  if (!isUint32(recordCount) || recordCount > capacity)
    throw new Error(`recordCount is a whole number from 0 to ${capacity}, not ${recordCount}`);
  if (!isUint32(activeCount) || activeCount > recordCount)
    throw new Error(`activeCount is a whole number from 0 to ${recordCount}, not ${activeCount}`);
  if ((given > 0 || !buffers) && (recordCount !== given || activeCount !== given))
    throw new Error(`recordCount and activeCount must both match the ${given} records given`);
  if (buffers && given === 0 && props.recordCount === undefined)
    throw new Error('say what the buffers hold, with records or a recordCount');
  return { recordCount, activeCount };
}

export function checkMutation(
  { remove = [], update = [], insert = [] }: GPUSceneMutation,
  table: RecordTable,
): void {
  const seen = new Set<number>();
  const checkId = (id: number, mustExist: boolean): void => {
    if (seen.has(id)) throw new Error(`id ${id} is given twice in one transaction`);
    seen.add(id);
    if ((table.slotOf(id) !== undefined) !== mustExist)
      throw new Error(`the scene ${mustExist ? 'has no' : 'already has a'} record ${id}`);
  };
  for (const id of remove) checkId(id, true);
  for (const patch of update) {
    checkPatch(patch);
    checkId(patch.id, true);
  }
  for (const record of insert) {
    checkRecord(record);
    checkId(record.id, false);
  }
}
