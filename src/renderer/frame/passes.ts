/**
 * Declares a frame's passes. They draw baked meshes under a scene's light, and never evaluate the field.
 *
 *   shadow: cull ─► raster ──────────────────────────────────────────┐
 *   view:   cull ─► raster ─► pyramid ─► cull ─► raster ─► surface ─► shade ─► develop ─► present
 */
import type { Size, ViewState } from '../../shared/protocol/messages';
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../gpu/graph/handles';
import { Table } from '../gpu/table';
import { type Camera, type Projection, viewUniform } from './camera';
import type { Scale } from './constants';
import type { Content } from './content';
import { Cull, DEPTH_RASTER, SECTION_RASTER, type Stage, VISIBILITY_RASTER } from './cull/cull';
import { type Viewpoint, viewpointUniform } from './cull/viewpoint';
import { watchForTexture } from './inspect/shown-texture';
import { type Kit, type Named, tilesOf } from './kit';
import { exposureOf } from './lighting/lighting';
import type { Meter } from './measure/meter';
import { HIDDEN_PARTS_RASTER, Outlines } from './outline/outlines';
import { addPick, type Picked } from './pick/pick';
import { SunShadow } from './shadow/sun-shadow';
import { SliceLayer } from './slice/slice-layer';
import type { Targets } from './targets';

export const RASTERS = [DEPTH_RASTER, VISIBILITY_RASTER, SECTION_RASTER, HIDDEN_PARTS_RASTER];

export interface PickRequest {
  readonly pixel: readonly [number, number];
  readonly take: (picked: Picked | null) => void;
  /** The pixel's nits, if this frame shades it. */
  readonly takeNits?: (nits: Float32Array) => void;
}

/** What decides the passes, beside the content and all of the view's state but its pose. */
export interface Layout {
  readonly targets: Targets;
  /** Without a new sample, only the outlines are drawn again. */
  readonly addsSample: boolean;
  readonly drawsShadow: boolean;
  /** Which of the developed textures holds the picture. */
  readonly parity: number;
  readonly presents: boolean;
  readonly pick: PickRequest | undefined;
}

/** What may differ between two frames with the same passes. It reaches them through their uniforms. */
export interface Moment {
  readonly state: ViewState;
  readonly camera: Camera;
  readonly viewpoint: Viewpoint;
  /** How many jittered samples of the picture came before. */
  readonly sample: number;
  /** How the depth pyramid was last drawn. */
  readonly pyramid: (Projection & Size) | undefined;
  readonly target: GPUTexture | undefined;
}

export class Passes {
  readonly cull: Cull;
  readonly shadow: SunShadow;
  readonly slice: SliceLayer;
  /** The shaders' `Placement` for each slot, and the clusters that the visibility record numbers. */
  readonly placements: Table;
  readonly clusters: Table;
  private readonly outlines: Outlines;

  /** @param onGrown A frame lacked triangles, and another would have more room. */
  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
    scale: Scale,
    onGrown: () => void,
  ) {
    this.cull = new Cull(kit, scale, onGrown);
    this.shadow = new SunShadow(kit, this.cull, scale);
    this.slice = new SliceLayer(kit);
    this.outlines = new Outlines(kit, content);
    this.placements = new Table(kit.device, 'placements');
    this.clusters = new Table(kit.device, 'clusters');
  }

  declare(graph: GPUCommandGraph, meter: Meter, layout: Layout, now: () => Moment): void {
    const { kit } = this;
    const [{ targets, pick }, { state, camera }] = [layout, now()];
    this.outlines.assign(state);
    const stage = this.stageFor(graph, meter, layout, now);
    const shown = watchForTexture(kit, stage, state, targets, camera.near);
    if (layout.addsSample) {
      this.addSurfaces(stage, now);
      const nits = this.addLight(stage, layout, state);
      if (pick?.takeNits)
        meter.read(
          { texture: nits, texel: pick.pixel },
          { take: (bytes) => pick.takeNits!(new Float32Array(bytes)) },
        );
    }
    if (pick) addPick(kit, stage, pick.pixel, pick.take);
    if (layout.presents) {
      const viewpoint = (): BufferHandle =>
        kit.uniform(graph, 'Viewpoint', () => viewpointUniform(now().viewpoint, kit.isSoftware));
      const developed = graph.importTexture(targets.developed[layout.parity]);
      const named = {
        ...stage.named,
        ...this.outlines.addToGraph(stage, state, targets, viewpoint),
        developed: shown() ?? this.slice.addToGraph(stage, () => now().state, targets, developed),
        pictureOut: graph.importChanging('picture', () => now().target!),
      };
      kit.compute(graph, 'view/present', 'display/present.wgsl', [
        { named, workgroups: tilesOf(state) },
      ]);
    }
    meter.addToGraph(graph);
  }

  destroy(): void {
    for (const part of [this.shadow, this.slice, this.placements, this.clusters]) part.destroy();
  }

  private stageFor(
    graph: GPUCommandGraph,
    meter: Meter,
    { targets, addsSample }: Layout,
    now: () => Moment,
  ): Stage {
    const { kit, content, placements, clusters } = this;
    const handles = content.importToGraph(graph, now().state);
    if (addsSample) {
      placements.fit(handles.scene.capacity * kit.structs.sizeOf('Placement'));
      clusters.fit(this.cull.sizes.clusters * kit.structs.sizeOf('Cluster'));
    }
    const bounds = content.extent.box;
    const exposure = exposureOf(content.look.lighting, content.look.scene, bounds);
    const named: Named = {
      ...handles.named,
      view: kit.uniform(graph, 'View', () =>
        viewUniform(now().state, now().camera, { sample: now().sample, exposure, bounds }),
      ),
      placements: graph.importBuffer(placements.buffer),
      clusters: graph.importBuffer(clusters.buffer),
      depth: graph.importTexture(targets.depth),
      visibility: graph.importTexture(targets.visibility),
      surfaces: graph.importTexture(targets.surfaces),
      pyramid: graph.importTexture(targets.pyramid),
    };
    return { graph, meter, content: handles, named };
  }

  private addSurfaces(stage: Stage, now: () => Moment): void {
    const [{ kit }, { graph, content, named }, { state }] = [this, stage, now()];
    this.cull.addToGraph(stage, {
      node: 'view',
      viewpoint: () => now().viewpoint,
      depth: named.depth as TextureHandle,
      record: {
        visibility: named.visibility as TextureHandle,
        clusters: named.clusters as BufferHandle,
      },
      occlusion: state.cull === 'occlusion' ? { last: () => now().pyramid } : undefined,
    });
    // With no meshes, one dispatch still has to write the sky, and any buffer will do for its page.
    const pages = content.pages.length > 0 ? content.pages : [named.nodes];
    const dispatches = pages.map((page, i) => ({
      named: {
        ...named,
        page,
        batch: kit.constant(graph, 'Batch', { page: i, draw: i }),
        surfacesOut: named.surfaces,
      },
      workgroups: tilesOf(state),
    }));
    kit.compute(graph, 'view/surface', 'surface/surface.wgsl', dispatches);
  }

  /** Gives the texture of nits. */
  private addLight(
    stage: Stage,
    { targets, drawsShadow, parity }: Layout,
    state: ViewState,
  ): TextureHandle {
    const [{ kit }, { graph, named }, workgroups] = [this, stage, tilesOf(state)];
    const shadow = this.shadow.addToGraph(stage, drawsShadow);
    const { STORAGE_BINDING, COPY_SRC } = GPUTextureUsage;
    const nits = graph.createTexture(
      'nits',
      targets.shape('rgba32float', STORAGE_BINDING | COPY_SRC),
    );
    kit.compute(graph, 'view/shade', 'lighting/shade.wgsl', [
      { named: { ...named, ...shadow, nitsOut: nits }, workgroups },
    ]);

    // A debug view binds another texture in the place of the nits, and so the graph drops the shading.
    const [developedOut, earlier] = [parity, 1 - parity].map((each) =>
      graph.importTexture(targets.developed[each]),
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
