/**
 * The outlines of the selection and of what is under the pointer. Where they are seen, the surfaces
 * give them. For the parts that are hidden, each selected placement is drawn once more: the scene's
 * draw generation turns on the commands of those in view, and each creation is a resource group with
 * a window of commands and bindings of its own.
 */
import { CLUSTER_TRIANGLES, clusterCount } from '../../../shared/mesh/levels/piece';
import type { Size, ViewState } from '../../../shared/protocol/messages';
import type { BufferHandle, TextureHandle } from '../../gpu/graph/handles';
import type { RasterSpec } from '../../gpu/programs';
import {
  DRAW_COMMAND_BYTE_LENGTH,
  GPU_SCENE_INVALID_REFERENCE as NONE,
  GPUSceneDrawGeneration,
  type GPUSceneResourceGroup,
  GPUSceneResourceGroups,
  uint32View,
} from '../../gpu/scene';
import { DEPTH_FORMAT } from '../constants';
import type { Content } from '../content';
import type { Stage } from '../cull/cull';
import { viewpointUniform } from '../cull/viewpoint';
import type { FeatureStage } from '../feature';
import type { Kit, Named } from '../kit';

export const HIDDEN_PARTS_RASTER: RasterSpec = {
  file: 'outline/hidden-parts.wgsl',
  target: { format: 'r8unorm' },
  depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: false, depthCompare: 'less' },
};

/** The rest of a larger selection overflows the commands, and is outlined only where it is seen. */
const MOST_COMMANDS = 64;

/** A command is drawn once for each part. A creation's other parts are outlined only where they are seen. */
const MOST_PARTS = 16;

/** In pixels, for a picture of a thousand lines. */
const WIDTH = 2;

export class Outlines {
  private windows: GPUSceneResourceGroup[] = [];
  private assigned: { selected: ViewState['selected']; version: number } | undefined;

  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
  ) {}

  /** Gives each selected record a command slot, with each creation's side by side. */
  assign({ selected }: ViewState): void {
    const { records, version } = this.content;
    if (this.assigned?.selected === selected && this.assigned.version === version) return;
    this.assigned = { selected, version };
    const byGroup = new Map<number, number[]>();
    for (const id of selected) {
      const group = records.scene.getRecord(id)?.groupId;
      if (group !== undefined && !byGroup.get(group)?.push(id)) byGroup.set(group, [id]);
    }
    const slots = new Map<number, number>();
    this.windows = [];
    for (const [id, ids] of byGroup) {
      const commandCount = Math.min(ids.length, MOST_COMMANDS - slots.size);
      if (commandCount > 0)
        this.windows.push({ id, geometryId: id, firstCommand: slots.size, commandCount });
      for (const each of ids) slots.set(each, Math.min(slots.size, MOST_COMMANDS));
    }
    records.setCommandSlots(slots);
  }

  /** Gives what the last pass binds. */
  addToGraph(stage: FeatureStage): Named {
    const { state, targets, isDraft } = stage.now();
    const { selected, hovered, height } = state;
    const width = Math.max(isDraft ? 1 : WIDTH, (WIDTH * height) / 1000);
    const seesThrough =
      selected.length > 0 &&
      this.windows.length > 0 &&
      this.kit.device.features.has('indirect-first-instance');
    const marks = this.kit.uniform(stage.graph, 'Marks', {
      hovered: hovered ?? NONE,
      width: selected.length > 0 || hovered !== null ? width : 0,
      seesThrough: Number(seesThrough),
    });
    // The binding needs some texture.
    if (!seesThrough) return { marks, hiddenParts: stage.named.pyramid };
    const hiddenParts = stage.graph.createTexture(
      'hidden parts',
      targets.shape('r8unorm', GPUTextureUsage.RENDER_ATTACHMENT),
    );
    const viewpoint = this.kit.uniform(stage.graph, 'Viewpoint', () =>
      viewpointUniform(stage.now().viewpoint, this.kit.isSoftware),
    );
    this.addHiddenParts(
      { ...stage, named: { ...stage.named, viewpoint } },
      stage.now().rendered,
      hiddenParts,
    );
    return { marks, hiddenParts };
  }

  private addHiddenParts(stage: Stage, { width, height }: Size, mask: TextureHandle): void {
    const { graph, content, named } = stage;
    const { kit } = this;
    const { geometries, groups } = this.content;
    const words = new Uint32Array((MOST_COMMANDS * DRAW_COMMAND_BYTE_LENGTH.draw) / 4);
    const windows = this.windows.flatMap((window) => {
      const roots = geometries.rootsOf(groups.names[window.id]).slice(0, MOST_PARTS);
      const clusters = Math.max(0, ...roots.map(clusterCount));
      for (let i = 0; i < window.commandCount; i++)
        words[4 * (window.firstCommand + i)] = 3 * CLUSTER_TRIANGLES * clusters;
      return roots.map((root) => {
        const bound = {
          ...named,
          page: content.pages[root.page],
          proxy: kit.uniform(graph, 'Proxy', { ...root, clusterCount: clusterCount(root) }),
        };
        return { ...window, ...kit.bind(HIDDEN_PARTS_RASTER.file, bound) };
      });
    });
    const commands = graph.upload(
      'outline commands',
      words,
      GPUBufferUsage.STORAGE | GPUBufferUsage.INDIRECT,
    );
    this.addGeneration(stage, commands, words);

    graph.addRenderPass({
      label: 'view/outline/hidden-parts',
      reads: [commands, ...windows.flatMap(({ reads }) => reads)],
      color: { texture: mask, clear: [0, 0, 0, 0] },
      depth: { texture: named.depth as TextureHandle, readOnly: true },
      record(recorder) {
        recorder.encoder.setViewport(0, 0, width, height, 0, 1);
        for (const { firstCommand, commandCount, group } of windows) {
          recorder.use(kit.programs.raster(HIDDEN_PARTS_RASTER, named), group(recorder));
          for (let i = firstCommand; i < firstCommand + commandCount; i++)
            recorder.drawIndirect(commands, i * DRAW_COMMAND_BYTE_LENGTH.draw);
        }
      },
    });
  }

  private addGeneration(
    { graph, meter, content: { scene }, named }: Stage,
    buffer: BufferHandle,
    words: Uint32Array,
  ): void {
    const { structs } = this.kit;
    const groups = this.windows;
    const commands = { buffer, type: 'draw', capacity: MOST_COMMANDS } as const;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
    const counts = graph.createBuffer('outline counts', 4 * (4 + 2 * MOST_COMMANDS), usage);
    const at = (word: number, length = 1): ReturnType<typeof uint32View> =>
      uint32View(counts, 4 * word, length);
    new GPUSceneDrawGeneration({
      id: 'view/outline/commands',
      scene,
      visibility: uint32View(
        named.placements as BufferHandle,
        structs.offsetOf('Placement', 'inView'),
        scene.capacity,
        structs.sizeOf('Placement'),
      ),
      commands,
      requiredCount: at(0),
      publishedCount: at(1),
      overflow: at(2),
    }).addToGraph(graph);
    new GPUSceneResourceGroups({
      id: 'view/outline/groups',
      scene,
      commands,
      groups,
      overflow: at(3),
      counts: at(4, groups.length),
      overflows: at(4 + MOST_COMMANDS, groups.length),
    }).addToGraph(graph);

    meter.read(counts, {
      counts(bytes) {
        const [required, published, , misplaced, ...rest] = new Uint32Array(bytes);
        const drawn = rest.slice(0, groups.length);
        const vertices = groups.reduce(
          (sum, { firstCommand }, i) => sum + drawn[i] * words[4 * firstCommand],
          0,
        );
        return {
          'view/outline/commands': {
            'commands.required': required,
            'commands.published': published,
          },
          'view/outline/groups': {
            'groups.drawn': drawn.filter(Boolean).length,
            'groups.overflow': misplaced,
          },
          'view/outline/hidden-parts': { draws: published, vertices },
        };
      },
    });
  }
}
