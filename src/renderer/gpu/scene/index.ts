export { DRAW_COMMAND_BYTE_LENGTH, type DrawCommandBufferView } from './draw-commands';
export * from './draw-generation';
export * from './from-hierarchy';
export * from './from-table';
export { GPUScene } from './gpu-scene';
export {
  GPU_SCENE_ACTIVE_FLAG,
  GPU_SCENE_INVALID_REFERENCE,
  GPU_SCENE_RECORD_BYTE_LENGTH,
  GPU_SCENE_RECORD_LAYOUT,
  GPU_SCENE_STATE_BYTE_LENGTH,
  GPU_SCENE_STATE_LAYOUT,
  type GPUSceneBounds,
  type GPUScenePosition,
  type GPUSceneRecord,
  type GPUSceneRecordPatch,
  type GPUSceneStoredRecord,
} from './record';
export * from './resource-groups';
export type * from './types';
export { type GPUSceneView, uint32View } from './view';
