import type { GPUCommandGraph } from '../graph/command-graph';
import { type DrawCommandBufferView, instanceFields } from './draw-commands';
import { GPU_SCENE_INVALID_REFERENCE as NONE, isUint32 } from './record';
import { type GPUSceneView, uint32View } from './view';
import { addWordKernel, type WordKernel, type WordView, type WordViews } from './word-kernel';
import { checkApart, firstWords } from './word-views';

/** A window of commands that the renderer draws with one pipeline and one set of bindings. */
export interface GPUSceneResourceGroup {
  /** The `groupId` of its records. */
  readonly id: number;
  readonly firstCommand: number;
  /** It may be 0. */
  readonly commandCount: number;
  /** The only geometry that its bindings can draw. Default: any. */
  readonly geometryId?: number;
}

export type GPUSceneResourceGroupSource = Pick<
  GPUSceneView,
  'recordCount' | 'groupIds' | 'geometryIds'
>;

export interface GPUSceneResourceGroupsProps {
  /** Labels its pass. */
  readonly id?: string;
  readonly scene: GPUSceneResourceGroupSource;
  /** As draw generation left them. */
  readonly commands: DrawCommandBufferView;
  /** Their windows may not overlap. */
  readonly groups: readonly GPUSceneResourceGroup[];
  /** Gets, for each of `groups`, how many of its commands draw and fit it. */
  readonly counts: WordView;
  /** Gets, for each, 1 if one of its records draws outside its window or with other geometry. */
  readonly overflows: WordView;
  /** Gets 1 if any of those is, or if a command draws a record of no known group. */
  readonly overflow: WordView;
}

export interface GPUSceneResourceGroupsStats {
  readonly groupCount: number;
  readonly commandCapacity: number;
  readonly maximumGroupCommandCount: number;
  readonly outputByteLength: number;
}

/** Of the table that the shader searches, whose rows are sorted by id. */
const COLUMNS = ['id', 'place', 'firstCommand', 'commandCount', 'geometryId'] as const;

const KERNEL: WordKernel = {
  label: 'resource groups',
  code: /* wgsl */ `
    const NONE = ${NONE}u;

    fn clear(place: u32) {
      if (place < counts_length()) {
        counts_store(place, 0);
        overflows_store(place, 0);
      }
      if (place == 0) { overflow_store(0, 0); }
    }

    fn find(id: u32) -> u32 {
      var low = 0u;
      var high = id_length();
      while (low < high) {
        let middle = (low + high) / 2;
        if (id_load(middle) == id) { return middle; }
        if (id_load(middle) < id) { low = middle + 1; } else { high = middle; }
      }
      return NONE;
    }

    fn classify(slot: u32) {
      if (instanceCounts_load(slot) == 0) { return; }
      let row = firstInstances_load(slot);
      var group = NONE;
      if (row < groupIds_length()) { group = find(groupIds_load(row)); }
      if (group == NONE) {
        overflow_store(0, 1);
        return;
      }
      // A slot before the window wraps around to a huge number.
      let inWindow = slot - firstCommand_load(group) < commandCount_load(group);
      let geometry = geometryId_load(group);
      if (inWindow && (geometry == NONE || geometry == geometryIds_load(row))) {
        counts_add(place_load(group), 1);
      } else {
        overflows_store(place_load(group), 1);
        overflow_store(0, 1);
      }
    }`,
};

function checkGroups(label: string, groups: readonly GPUSceneResourceGroup[], slots: number): void {
  const ids = new Set<number>();
  for (const { id, firstCommand, commandCount, geometryId = 0 } of groups) {
    if (![id, geometryId].every((key) => isUint32(key) && key !== NONE))
      throw new Error(`${label}: group ${id} needs an id and a geometryId from 0 to 0xfffffffe`);
    if (ids.has(id)) throw new Error(`${label}: group ${id} is given twice`);
    ids.add(id);
    if (!isUint32(firstCommand) || !isUint32(commandCount) || firstCommand + commandCount > slots)
      throw new Error(`${label}: the window of group ${id} is not within the ${slots} commands`);
  }
  const windows = groups.filter(({ commandCount }) => commandCount > 0);
  windows.sort((a, b) => a.firstCommand - b.firstCommand);
  for (let i = 1; i < windows.length; i++) {
    const [before, after] = [windows[i - 1], windows[i]];
    if (before.firstCommand + before.commandCount > after.firstCommand)
      throw new Error(`${label}: the windows of groups ${before.id} and ${after.id} overlap`);
  }
}

/** Counts the commands that draw in each group, and flags those that do not fit. It changes none. */
export class GPUSceneResourceGroups {
  readonly id: string;
  readonly scene: GPUSceneResourceGroupSource;
  readonly commands: DrawCommandBufferView;
  readonly groups: readonly GPUSceneResourceGroup[];
  readonly counts: WordView;
  readonly overflows: WordView;
  readonly overflow: WordView;
  readonly stats: GPUSceneResourceGroupsStats;

  private readonly inputs: WordViews;
  private readonly outputs: WordViews;

  constructor(props: GPUSceneResourceGroupsProps) {
    const { id = 'gpu-scene-resource-groups', scene, commands, groups } = props;
    this.id = id;
    this.scene = scene;
    this.commands = commands;
    this.groups = groups.map((group) => ({ ...group }));
    this.counts = props.counts;
    this.overflows = props.overflows;
    this.overflow = props.overflow;

    this.inputs = {
      groupIds: firstWords(`${id}: groupIds`, scene.groupIds, scene.recordCount),
      geometryIds: firstWords(`${id}: geometryIds`, scene.geometryIds, scene.recordCount),
      ...instanceFields(id, commands),
    };
    this.outputs = {
      counts: firstWords(`${id}: counts`, this.counts, groups.length),
      overflows: firstWords(`${id}: overflows`, this.overflows, groups.length),
      overflow: firstWords(`${id}: overflow`, this.overflow, 1),
    };
    checkApart(id, this.inputs, this.outputs);
    checkGroups(id, groups, commands.capacity);

    this.stats = {
      groupCount: groups.length,
      commandCapacity: commands.capacity,
      maximumGroupCommandCount: groups.reduce((most, g) => Math.max(most, g.commandCount), 0),
      outputByteLength: 4 * (2 * groups.length + 1),
    };
  }

  /** Adds one compute pass. Call it after whatever writes the commands has been added. */
  addToGraph(graph: GPUCommandGraph): void {
    const { groupCount, commandCapacity } = this.stats;
    addWordKernel(graph, KERNEL, {
      label: this.id,
      inputs: { ...this.inputs, ...this.uploadTable(graph) },
      outputs: this.outputs,
      steps: { clear: Math.max(groupCount, 1), classify: commandCapacity },
    });
  }

  /** Gives a view of each column. */
  private uploadTable(graph: GPUCommandGraph): WordViews {
    const rows = this.groups
      .map((group, place) => ({ ...group, place, geometryId: group.geometryId ?? NONE }))
      .sort((a, b) => a.id - b.id);
    // A binding cannot be empty.
    const words = new Uint32Array(Math.max(rows.length, 1) * COLUMNS.length);
    words.set(rows.flatMap((row) => COLUMNS.map((column) => row[column])));
    const table = graph.upload(`${this.id} table`, words, GPUBufferUsage.STORAGE);
    return Object.fromEntries(
      COLUMNS.map((name, i) => [name, uint32View(table, 4 * i, rows.length, 4 * COLUMNS.length)]),
    );
  }
}
