/**
 * Draws baked meshes under a scene's light. It never evaluates the field.
 *
 *   shadow: cull ─► raster ──────────────────────────────┐
 *   view:   cull ─► raster ─► pyramid ─► cull ─► raster ─► surface ─► shade ─► develop ─► present
 *
 * A picture that has not changed gathers a few jittered samples, and after that only its outlines
 * are drawn again.
 */
import type { FrameReading } from '../../shared/protocol/measures';
import type { Size, ViewState } from '../../shared/protocol/messages';
import { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../gpu/graph/handles';
import { GraphPool } from '../gpu/graph/pool';
import { Table } from '../gpu/table';
import { type Camera, cameraOf, type Projection, viewUniform } from './camera';
import type { Scale } from './constants';
import type { Content } from './content';
import {
  Cull,
  DEPTH_RASTER,
  SECTION_RASTER,
  type Stage,
  type Viewpoint,
  VISIBILITY_RASTER,
} from './cull/cull';
import { watchForTexture } from './inspect/shown-texture';
import { type Kit, type Named, tilesOf } from './kit';
import { exposureOf } from './lighting/lighting';
import { type Meter, Meters } from './measure/meter';
import { HIDDEN_PARTS_RASTER, Outlines } from './outline/outlines';
import { addPick, type Picked } from './pick/pick';
import { SunShadow } from './shadow/sun-shadow';
import { Targets } from './targets';

export const RASTERS = [DEPTH_RASTER, VISIBILITY_RASTER, SECTION_RASTER, HIDDEN_PARTS_RASTER];

const SAMPLES = { hardware: 12, software: 4 };

/** The parts of a view's state that change its picture, and not only the outlines over it. */
const CAUSES = [
  'pose',
  'width',
  'height',
  'debugView',
  'grid',
  'cull',
  'detail',
  'hiddenGroups',
  'isolated',
  'section',
  'shownTexture',
] as const;

export interface FrameRequest {
  /** In the picture's format, and of the state's size. Without it nothing is presented. */
  readonly target?: GPUTexture;
  /** Starts the picture again. With `renewed`, its levels owe nothing to earlier frames. */
  readonly restart?: 'held' | 'renewed';
  /** Adds no sample to a picture that has one. */
  readonly reuses?: boolean;
  readonly pick?: {
    readonly pixel: readonly [number, number];
    readonly take: (picked: Picked | null) => void;
  };
  /** The picked pixel's nits, if this frame shades it. */
  readonly takeNits?: (nits: Float32Array) => void;
}

export class Frame {
  /** Counts the pictures begun. An answer about an earlier one is stale. */
  picture = 0;

  private readonly pool: GraphPool;
  private readonly meters: Meters;
  private readonly cull: Cull;
  private readonly shadow: SunShadow;
  private readonly outlines: Outlines;
  /** The shaders' `Placement` for each slot, and the clusters that the visibility record numbers. */
  private readonly placements: Table;
  private readonly clusters: Table;
  private targets: Targets | undefined;

  private causes: readonly unknown[] = [];
  /** Gathered so far. */
  private samples = 0;
  private pyramidDrawn: (Projection & Size) | undefined;
  private uploadsRead = 0;

  /** @param onOutdated The last frame lacked something, and another would be better. */
  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
    onOutdated: () => void,
    scale: Scale = kit.isSoftware ? 'software' : 'hardware',
  ) {
    const { device } = kit;
    this.pool = new GraphPool(device);
    this.meters = new Meters(device);
    this.cull = new Cull(kit, scale, () => {
      this.invalidate();
      onOutdated();
    });
    this.shadow = new SunShadow(kit, this.cull, scale);
    this.outlines = new Outlines(kit, content);
    this.placements = new Table(device, 'placements');
    this.clusters = new Table(device, 'clusters');
  }

  get isInvalid(): boolean {
    return this.causes.length === 0;
  }

  /** Nothing that was drawn holds any longer, as after a change of shaders. */
  invalidate(): void {
    this.causes = [];
    this.shadow.invalidate();
  }

  /** Whether the last frame was of this picture. */
  shows(state: ViewState): boolean {
    return this.causesOf(state).every((cause, i) => cause === this.causes[i]);
  }

  /** How many more frames would improve the picture. */
  samplesLeft(state: ViewState): number {
    const most = this.kit.isSoftware ? SAMPLES.software : SAMPLES.hardware;
    const wanted = state.debugView === 'off' && !state.shownTexture ? most : 1;
    return wanted - (this.shows(state) ? this.samples : 0);
  }

  /** Submits at once. It resolves when the GPU has finished, and rejects if the device is lost. */
  draw(state: ViewState, request: FrameRequest): Promise<FrameReading> {
    const { device } = this.kit;
    const start = performance.now();
    const graph = new GPUCommandGraph(device, this.pool);
    const meter = this.meters.begin(state.timing);
    this.declare(graph, meter, state, request);
    const declared = performance.now();
    const encoder = device.createCommandEncoder({ label: 'frame' });
    const { passes, dropped, uploadedBytes } = meter.encode(graph, encoder);
    const commands = encoder.finish();
    const encoded = performance.now();
    device.queue.submit([commands]);
    const finished = meter.finish(passes);
    const submitted = performance.now();

    const facts = {
      dropped,
      uploadedBytes: uploadedBytes + this.content.uploadedBytes - this.uploadsRead,
      bytes: this.bytes,
      cpu: { declare: declared - start, encode: encoded - declared, submit: submitted - encoded },
    };
    this.uploadsRead = this.content.uploadedBytes;
    return finished.then((read) => ({
      ...facts,
      passes: read,
      overflowed: meter.overflowed,
      waitMs: performance.now() - submitted,
    }));
  }

  /** Submits all of a picture's samples at once, so that no other frame comes between them. */
  drawSettled(state: ViewState, target: GPUTexture): Promise<FrameReading>[] {
    const frames = [this.draw(state, { restart: 'renewed' })];
    while (this.samplesLeft(state) > 1) frames.push(this.draw(state, {}));
    return [...frames, this.draw(state, { target })];
  }

  destroy(): void {
    const { pool, meters, shadow, placements, clusters, targets } = this;
    for (const part of [pool, meters, shadow, placements, clusters, targets]) part?.destroy();
  }

  private get bytes(): FrameReading['bytes'] {
    return {
      meshes: this.content.geometries.bytes,
      scene: this.content.records.scene.stats.outputByteLength + this.placements.buffer.size,
      targets: this.targets!.bytes + this.shadow.bytes + this.clusters.buffer.size,
      transient: this.pool.bytes,
    };
  }

  private causesOf(state: ViewState): unknown[] {
    return [this.content.version, ...CAUSES.map((key) => state[key])];
  }

  private declare(
    graph: GPUCommandGraph,
    meter: Meter,
    state: ViewState,
    request: FrameRequest,
  ): void {
    const { kit, content } = this;
    const targets = this.targetsFor(state);
    if (!this.shows(state)) this.picture++;
    if (request.restart || state.shownTexture || !this.shows(state)) this.samples = 0;
    if (state.shownTexture?.pass.startsWith('shadow/')) this.shadow.invalidate();
    this.causes = this.causesOf(state);
    const isNew = this.samplesLeft(state) > 0 && !(request.reuses && this.samples > 0);
    const sample = isNew ? this.samples++ : this.samples - 1;

    this.outlines.assign(state);
    const camera = cameraOf(state, sample, content.extent.box);
    const stage = this.stageFor(graph, meter, state, { camera, sample, isNew });
    const shown = watchForTexture(kit, stage, state, targets, camera.near);
    const eyes = request.restart ?? 'held';
    const viewpoint: Viewpoint = { ...state, ...camera, eyes };
    if (isNew) {
      const nits = this.addSample(stage, state, viewpoint, sample);
      const { pick, takeNits } = request;
      if (pick && takeNits)
        meter.read({ texture: nits, texel: pick.pixel }, (bytes) =>
          takeNits(new Float32Array(bytes)),
        );
    }
    if (request.pick) addPick(kit, stage, request.pick.pixel, request.pick.take);
    if (!request.target) return;

    const marks = this.outlines.addToGraph(stage, state, targets, () =>
      this.cull.viewpointUniform(graph, viewpoint),
    );
    const developed = shown() ?? graph.importTexture(targets.developed[sample % 2]);
    const named = {
      ...stage.named,
      ...marks,
      developed,
      pictureOut: graph.importTexture(request.target, 'picture'),
    };
    kit.compute(graph, 'view/present', 'display/present.wgsl', [
      { named, workgroups: tilesOf(state) },
    ]);
  }

  /** Larger targets are kept while the size may be changing, and given up when the picture rests. */
  private targetsFor(state: ViewState): Targets {
    const old = this.targets;
    const rests = this.shows(state) && this.samplesLeft(state) <= 1;
    if (old?.holds(state) && !(rests && old.isLargerThanNeeded(state))) return old;
    old?.destroy();
    this.pool.destroy();
    this.pyramidDrawn = undefined;
    this.samples = 0;
    return (this.targets = new Targets(this.kit.device, state, rests ? undefined : old));
  }

  private stageFor(
    graph: GPUCommandGraph,
    meter: Meter,
    state: ViewState,
    { camera, sample, isNew }: { camera: Camera; sample: number; isNew: boolean },
  ): Stage {
    const { kit, content, placements, clusters } = this;
    const { look, extent } = content;
    const handles = content.importToGraph(graph, state);
    if (isNew) {
      placements.fit(handles.scene.capacity * kit.structs.sizeOf('Placement'));
      clusters.fit(this.cull.sizes.clusters * kit.structs.sizeOf('Cluster'));
    }
    const exposure = exposureOf(look.lighting, look.scene, extent.box);
    const { depth, visibility, surfaces, pyramid } = this.targets!;
    const named: Named = {
      ...handles.named,
      view: kit.uniform(
        graph,
        'View',
        viewUniform(state, camera, { sample, exposure, bounds: extent.box }),
      ),
      placements: graph.importBuffer(placements.buffer),
      clusters: graph.importBuffer(clusters.buffer),
      depth: graph.importTexture(depth),
      visibility: graph.importTexture(visibility),
      surfaces: graph.importTexture(surfaces),
      pyramid: graph.importTexture(pyramid),
    };
    return { graph, meter, content: handles, named };
  }

  /** Gives the texture of nits. */
  private addSample(
    stage: Stage,
    state: ViewState,
    viewpoint: Viewpoint,
    sample: number,
  ): TextureHandle {
    const { kit } = this;
    const { graph, content, named } = stage;
    const targets = this.targets!;
    const workgroups = tilesOf(state);
    const shadow = this.shadow.addToGraph(stage, this.content, state);
    const occludes = state.cull === 'occlusion';
    this.cull.addToGraph(stage, {
      node: 'view',
      viewpoint,
      depth: named.depth as TextureHandle,
      record: {
        visibility: named.visibility as TextureHandle,
        clusters: named.clusters as BufferHandle,
      },
      occlusion: occludes ? { last: this.pyramidDrawn } : undefined,
    });
    this.pyramidDrawn = occludes ? viewpoint : undefined;

    // With no meshes, one dispatch still has to write the sky, and any buffer will do for its page.
    const pages = content.pages.length > 0 ? content.pages : [named.nodes];
    const surfaces = pages.map((page, i) => ({
      named: {
        ...named,
        page,
        batch: kit.constant(graph, 'Batch', { page: i, draw: i }),
        surfacesOut: named.surfaces,
      },
      workgroups,
    }));
    kit.compute(graph, 'view/surface', 'surface/surface.wgsl', surfaces);

    const { STORAGE_BINDING, COPY_SRC } = GPUTextureUsage;
    const nits = graph.createTexture(
      'nits',
      targets.shape('rgba32float', STORAGE_BINDING | COPY_SRC),
    );
    kit.compute(graph, 'view/shade', 'lighting/shade.wgsl', [
      { named: { ...named, ...shadow, nitsOut: nits }, workgroups },
    ]);

    // A debug view binds another texture in the place of the nits, and so the graph drops the shading.
    const [developedOut, earlier] = [sample, sample + 1].map((each) =>
      graph.importTexture(targets.developed[each % 2]),
    );
    const bound = {
      ...named,
      earlier,
      developedOut,
      nits: state.debugView === 'off' ? nits : earlier,
    };
    kit.compute(graph, 'view/develop', 'display/develop.wgsl', [{ named: bound, workgroups }]);
    return nits;
  }
}
