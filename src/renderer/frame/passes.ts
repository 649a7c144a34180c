/**
 * Declares a frame's passes. They draw baked meshes under a scene's light, and never evaluate the field.
 *
 *   cull ─► raster ─► pyramid ─► cull ─► raster ─► surface ─► the features ─► develop ─► present
 */
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../gpu/graph/handles';
import { Table } from '../gpu/table';
import { viewUniform } from './camera';
import type { Scale } from './constants';
import type { Content } from './content';
import { Cull, DEPTH_RASTER, SECTION_RASTER, VISIBILITY_RASTER } from './cull/cull';
import { viewpointUniform } from './cull/viewpoint';
import { addDevelop } from './display/develop';
import { exposureOf } from './exposure/estimate';
import type { FeatureStage, Moment } from './feature';
import { FEATURES } from './features';
import { watchForTexture } from './inspect/shown-texture';
import { type Kit, type Named, tilesOf } from './kit';
import type { Meter } from './measure/meter';
import { HIDDEN_PARTS_RASTER, Outlines } from './outline/outlines';
import { addPick, type Picked } from './pick/pick';
import { RunningFeatures } from './running-features';
import { SliceLayer } from './slice/slice-layer';
import { addSurfacePass } from './surface/surface-pass';
import type { Targets } from './targets';

export const RASTERS = [
  DEPTH_RASTER,
  VISIBILITY_RASTER,
  SECTION_RASTER,
  HIDDEN_PARTS_RASTER,
  ...FEATURES.flatMap(({ rasters = [] }) => rasters),
];

export interface PickRequest {
  readonly pixel: readonly [number, number];
  readonly take: (picked: Picked | null) => void;
  /** The pixel's nits, if this frame shades it. */
  readonly takeNits?: (nits: Float32Array) => void;
}

/** What decides the passes, beside the content and all of the view's state but its pose. */
export interface Layout {
  readonly targets: Targets;
  readonly addsSample: boolean;
  /** Whether the picture is finished anew. Otherwise only the outlines are drawn again. */
  readonly develops: boolean;
  readonly presents: boolean;
  readonly pick: PickRequest | undefined;
}

export class Passes {
  readonly cull: Cull;
  readonly features: RunningFeatures;
  readonly slice: SliceLayer;
  /** The shaders' `Placement` for each slot, and the clusters that the visibility record numbers. */
  readonly placements: Table;
  readonly clusters: Table;
  private readonly outlines: Outlines;

  /** @param onOutdated The last frame lacked something, and another would be better. */
  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
    scale: Scale,
    onOutdated: () => void,
  ) {
    this.cull = new Cull(kit, scale, onOutdated);
    this.features = new RunningFeatures(FEATURES, { kit, cull: this.cull, scale, onOutdated });
    this.slice = new SliceLayer(kit);
    this.outlines = new Outlines(kit, content);
    this.placements = new Table(kit.device, 'placements');
    this.clusters = new Table(kit.device, 'clusters');
  }

  declare(graph: GPUCommandGraph, meter: Meter, layout: Layout, now: () => Moment): void {
    const { kit } = this;
    const [{ targets, pick }, { state, camera }] = [layout, now()];
    this.outlines.assign(state);
    let stage = this.stageFor(graph, meter, layout, now);
    const shown = watchForTexture(kit, stage, state, targets, camera.near);
    if (layout.addsSample) {
      this.addSurfaces(stage);
      stage = this.features.addToGraph('sample', stage);
      if (pick?.takeNits)
        meter.read(
          { texture: stage.named.nits as TextureHandle, texel: pick.pixel },
          { take: (bytes) => pick.takeNits!(new Float32Array(bytes)) },
        );
    }
    const developed = graph.importTexture(targets.developed);
    if (layout.develops) addDevelop(kit, this.features.addToGraph('finish', stage), developed);
    if (pick) addPick(kit, stage, pick.pixel, pick.take);
    if (layout.presents) {
      const viewpoint = (): BufferHandle =>
        kit.uniform(graph, 'Viewpoint', () => viewpointUniform(now().viewpoint, kit.isSoftware));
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
    for (const part of [this.features, this.slice, this.placements, this.clusters]) part.destroy();
  }

  private stageFor(
    graph: GPUCommandGraph,
    meter: Meter,
    { targets, addsSample }: Layout,
    now: () => Moment,
  ): FeatureStage {
    const { kit, content, placements, clusters } = this;
    const handles = content.importToGraph(graph, now().state);
    if (addsSample) {
      placements.fit(handles.scene.capacity * kit.structs.sizeOf('Placement'));
      clusters.fit(this.cull.sizes.clusters * kit.structs.sizeOf('Cluster'));
    }
    const bounds = content.extent.box;
    const exposure = exposureOf(content.look.lighting, content.look.scene, bounds);
    const named: Named = {
      ...this.features.defaults(graph),
      ...this.features.kept(graph),
      ...handles.named,
      smoothSampler: kit.smoothSampler,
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
    return { graph, meter, content: handles, named, now };
  }

  private addSurfaces(stage: FeatureStage): void {
    const [{ kit }, { named, now }] = [this, stage];
    const { state } = now();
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
    addSurfacePass(kit, stage, 'view/surface', named);
  }
}
