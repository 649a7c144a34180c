import type { GPUCommandGraph } from '../graph/command-graph';
import {
  DRAW_COMMAND_BYTE_LENGTH,
  type DrawCommandBufferView,
  instanceFields,
} from './draw-commands';
import { GPU_SCENE_ACTIVE_FLAG, GPU_SCENE_INVALID_REFERENCE } from './record';
import type { GPUSceneView } from './view';
import { addWordKernel, type WordKernel, type WordView, type WordViews } from './word-kernel';
import { checkApart, firstWords } from './word-views';

export type GPUSceneDrawSource = Pick<GPUSceneView, 'recordCount' | 'flags' | 'commandSlots'>;

export interface GPUSceneDrawGenerationProps {
  /** Labels its pass. */
  readonly id?: string;
  readonly scene: GPUSceneDrawSource;
  /** A value for each of the scene's `recordCount` rows, where 0 hides it. Default: all show. */
  readonly visibility?: WordView;
  /** The caller fills in the geometry's fields, and they are left alone. */
  readonly commands: DrawCommandBufferView;
  /** Gets the number of live, visible rows that name a command slot. */
  readonly requiredCount: WordView;
  /** Gets the number of commands that draw. */
  readonly publishedCount: WordView;
  /** Gets 1 if those differ, because a slot was out of range or named twice, and otherwise 0. */
  readonly overflow: WordView;
}

export interface GPUSceneDrawGenerationStats {
  readonly recordCount: number;
  readonly recordCapacity: number;
  readonly commandCapacity: number;
  readonly commandRecordByteLength: number;
  readonly transientByteLength: number;
  /** The commands and the three counters. */
  readonly outputByteLength: number;
}

/** The rows compete for a command in its own `firstInstance`, so no scratch memory is needed. */
const codeWith = (isVisible: string): string => /* wgsl */ `
  const NONE = ${GPU_SCENE_INVALID_REFERENCE}u;

  fn clear(slot: u32) {
    if (slot < firstInstances_length()) { firstInstances_store(slot, NONE); }
    if (slot == 0) {
      requiredCount_store(0, 0);
      publishedCount_store(0, 0);
      overflow_store(0, 0);
    }
  }

  fn claim(row: u32) {
    let slot = commandSlots_load(row);
    if (slot == NONE || (flags_load(row) & ${GPU_SCENE_ACTIVE_FLAG}) == 0 || !(${isVisible})) {
      return;
    }
    requiredCount_add(0, 1);
    if (slot < firstInstances_length() && firstInstances_min(slot, row) == NONE) {
      publishedCount_add(0, 1);
    } else {
      overflow_store(0, 1);
    }
  }

  fn publish(slot: u32) {
    let claimed = firstInstances_load(slot) != NONE;
    instanceCounts_store(slot, u32(claimed));
    if (!claimed) { firstInstances_store(slot, 0); }
  }`;

const ALL_ROWS: WordKernel = { label: 'draw generation', code: codeWith('true') };
const VISIBLE_ROWS: WordKernel = {
  label: 'draw generation with visibility',
  code: codeWith('visibility_load(row) != 0'),
};

/**
 * Turns each live, visible row's command on, with one instance whose index is the row, and turns
 * every other command off. Of rows that name the same command, the lowest has it. Drawing the
 * commands needs the feature `indirect-first-instance`.
 */
export class GPUSceneDrawGeneration {
  readonly id: string;
  readonly scene: GPUSceneDrawSource;
  readonly visibility: WordView | undefined;
  readonly commands: DrawCommandBufferView;
  readonly requiredCount: WordView;
  readonly publishedCount: WordView;
  readonly overflow: WordView;
  readonly stats: GPUSceneDrawGenerationStats;

  private readonly inputs: WordViews;
  private readonly outputs: WordViews;

  constructor(props: GPUSceneDrawGenerationProps) {
    const { id = 'gpu-scene-draw-generation', scene, visibility, commands } = props;
    this.id = id;
    this.scene = scene;
    this.visibility = visibility;
    this.commands = commands;
    this.requiredCount = props.requiredCount;
    this.publishedCount = props.publishedCount;
    this.overflow = props.overflow;

    const { recordCount } = scene;
    this.inputs = {
      flags: firstWords(`${id}: flags`, scene.flags, recordCount),
      commandSlots: firstWords(`${id}: commandSlots`, scene.commandSlots, recordCount),
      ...(visibility && { visibility: firstWords(`${id}: visibility`, visibility, recordCount) }),
    };
    this.outputs = {
      ...instanceFields(id, commands),
      requiredCount: firstWords(`${id}: requiredCount`, this.requiredCount, 1),
      publishedCount: firstWords(`${id}: publishedCount`, this.publishedCount, 1),
      overflow: firstWords(`${id}: overflow`, this.overflow, 1),
    };
    checkApart(id, this.inputs, this.outputs);

    const commandRecordByteLength = DRAW_COMMAND_BYTE_LENGTH[commands.type];
    this.stats = {
      recordCount,
      recordCapacity: scene.flags.length,
      commandCapacity: commands.capacity,
      commandRecordByteLength,
      transientByteLength: 0,
      outputByteLength: commands.capacity * commandRecordByteLength + 3 * 4,
    };
  }

  /** Adds one compute pass. */
  addToGraph(graph: GPUCommandGraph): void {
    const { id: label, inputs, outputs } = this;
    const { recordCount, commandCapacity } = this.stats;
    addWordKernel(graph, this.visibility ? VISIBLE_ROWS : ALL_ROWS, {
      label,
      inputs,
      outputs,
      steps: { clear: Math.max(commandCapacity, 1), claim: recordCount, publish: commandCapacity },
    });
  }
}
