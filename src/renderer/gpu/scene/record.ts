/** The bytes of one record and of the state block, and which values a record may hold. */

export const GPU_SCENE_RECORD_BYTE_LENGTH = 128;
export const GPU_SCENE_STATE_BYTE_LENGTH = 16;
/** Stands for no group, geometry or command slot. No object may have it as its id. */
export const GPU_SCENE_INVALID_REFERENCE = 0xffffffff;
/** The bit of `flags` that tells a live record from a hole. */
export const GPU_SCENE_ACTIVE_FLAG = 1;

/** Byte offsets. Five u32, then two vec4f whose w is 0, then a column-major mat4x4f. */
export const GPU_SCENE_RECORD_LAYOUT = {
  objectId: 0,
  flags: 4,
  groupId: 8,
  geometryId: 12,
  commandSlot: 16,
  boundsMinimum: 32,
  boundsMaximum: 48,
  transform: 64,
} as const;

/** Byte offsets of three u32. */
export const GPU_SCENE_STATE_LAYOUT = { count: 0, activeCount: 4, overflow: 8 } as const;

export type GPUScenePosition = readonly [number, number, number];

/** In whatever space the caller chooses: the scene never transforms them. */
export interface GPUSceneBounds {
  readonly minimum: GPUScenePosition;
  readonly maximum: GPUScenePosition;
}

export interface GPUSceneRecord {
  readonly id: number;
  readonly bounds: GPUSceneBounds;
  /** 16 values, column by column. Default: the identity. */
  readonly transform?: ArrayLike<number>;
  /** The three references default to `GPU_SCENE_INVALID_REFERENCE`. */
  readonly groupId?: number;
  readonly geometryId?: number;
  readonly commandSlot?: number;
}

/** A field left out, or `undefined`, keeps its value. */
export interface GPUSceneRecordPatch extends Partial<GPUSceneRecord> {
  readonly id: number;
}

/** A copy of what the GPU holds, so its numbers are rounded to float32. */
export interface GPUSceneStoredRecord extends Required<GPUSceneRecord> {
  readonly transform: Float32Array;
}

export const IDENTITY: readonly number[] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function isUint32(value: number): boolean {
  return typeof value === 'number' && value >>> 0 === value;
}

function fitsFloat32(values: ArrayLike<number> | undefined, length: number): boolean {
  if (values?.length !== length) return false;
  for (let i = 0; i < length; i++)
    if (typeof values[i] !== 'number' || !Number.isFinite(Math.fround(values[i]))) return false;
  return true;
}

function isBox({ minimum, maximum }: GPUSceneBounds): boolean {
  if (!fitsFloat32(minimum, 3) || !fitsFloat32(maximum, 3)) return false;
  return minimum[0] <= maximum[0] && minimum[1] <= maximum[1] && minimum[2] <= maximum[2];
}

function checkReference(id: number, field: string, value: number | undefined): void {
  if (value !== undefined && !isUint32(value))
    throw new Error(`record ${id} has the ${field} ${value}, which is no uint32`);
}

export function checkPatch(patch: GPUSceneRecordPatch): void {
  const { id, bounds, transform } = patch;
  if (!isUint32(id) || id === GPU_SCENE_INVALID_REFERENCE)
    throw new Error(`a record's id is a whole number from 0 to 0xfffffffe, not ${id}`);
  if (bounds && !isBox(bounds))
    throw new Error(`record ${id} needs bounds that fit float32, with no minimum over its maximum`);
  if (transform && !fitsFloat32(transform, 16))
    throw new Error(`record ${id} needs a transform of 16 numbers that fit float32`);
  checkReference(id, 'groupId', patch.groupId);
  checkReference(id, 'geometryId', patch.geometryId);
  checkReference(id, 'commandSlot', patch.commandSlot);
}

export function checkRecord(record: GPUSceneRecord): void {
  checkPatch(record);
  if (!record.bounds) throw new Error(`record ${record.id} has no bounds`);
}

export function stateBlock(count: number, activeCount: number, overflow: boolean): Uint32Array {
  const words = new Uint32Array(GPU_SCENE_STATE_BYTE_LENGTH / 4);
  words[GPU_SCENE_STATE_LAYOUT.count / 4] = count;
  words[GPU_SCENE_STATE_LAYOUT.activeCount / 4] = activeCount;
  words[GPU_SCENE_STATE_LAYOUT.overflow / 4] = Number(overflow);
  return words;
}
