/**
 * Declares a frame's passes. They draw baked meshes under a scene's light, and never evaluate the field.
 *
 *   cull ─► raster ─► pyramid ─► cull ─► raster ─► surface ─► the features ─► develop ─► present
 */
import type { GPUCommandGraph } from '../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../gpu/graph/handles';
import { Table } from '../gpu/table';
import { type Camera, NO_JITTER, viewUniform } from './camera';
import type { Scale } from './constants';
import type { Content } from './content';
import {
  Cull,
  DEPTH_RASTER,
  DISCARDING_RASTER,
  SECTION_RASTER,
  VISIBILITY_RASTER,
} from './cull/cull';
import { addTieBreak, TIES_RASTER } from './cull/ties';
import { OVERLAY_RASTERS, OverlayLayer } from './diagnostics/overlay-layer';
import { addDevelop } from './display/develop';
import { exposureOf } from './exposure/estimate';
import type { FeatureStage, Means, Moment, Occasion, WorldStage } from './feature';
import { FEATURES } from './features';
import { watchForTexture } from './inspect/shown-texture';
import { type Kit, type Named, tilesOf } from './kit';
import type { Meter } from './measure/meter';
import { addTraces } from './motion/passes';
import { HIDDEN_PARTS_RASTER, Outlines } from './outline/outlines';
import { addPick, type Picked } from './pick/pick';
import { RunningFeatures } from './running-features';
import { isReduced } from './sampling';
import { SliceLayer } from './slice/slice-layer';
import { addSurfacePass } from './surface/surface-pass';
import type { Targets } from './targets';
import { addDraft } from './temporal/draft';
import { addEnlargement } from './temporal/enlargement';
import { addMotionView } from './temporal/motion';

export const RASTERS = [
  DEPTH_RASTER,
  VISIBILITY_RASTER,
  SECTION_RASTER,
  TIES_RASTER,
  HIDDEN_PARTS_RASTER,
  DISCARDING_RASTER,
  ...OVERLAY_RASTERS,
  ...FEATURES.flatMap(({ rasters = [] }) => rasters),
];

export interface PickRequest {
  readonly pixel: readonly [number, number];
  readonly take: (picked: Picked | null) => void;
  /** The pixel's nits, before exposure and bloom. */
  readonly takeNits?: (nits: Float32Array) => void;
}

/** What a frame's target gets: the display's picture with its outlines, the same in linear colours for a screen, or bare nits. */
export type Output = 'picture' | 'film' | 'nits';

/** What decides the passes, beside the content and all of the view's state but its pose. */
export interface Layout {
  readonly targets: Targets;
  readonly addsSample: boolean;
  /** Whether the picture is finished anew. Otherwise only the outlines are drawn again. */
  readonly develops: boolean;
  readonly presents: boolean;
  readonly output: Output;
  /** Whether the sample must be the same in every run. */
  readonly breaksTies: boolean;
  readonly pick: PickRequest | undefined;
}

export class Passes {
  readonly cull: Cull;
  readonly features: RunningFeatures;
  readonly slice: SliceLayer;
  readonly overlay: OverlayLayer;
  /** The shaders' `Placement` for each slot, and the clusters that the visibility record numbers. */
  readonly placements: Table;
  readonly clusters: Table;
  private readonly outlines: Outlines;

  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
    scale: Scale,
    events: Pick<Means, 'faces' | 'onOutdated' | 'onNews'>,
  ) {
    this.cull = new Cull(kit, scale, events.onOutdated);
    this.features = new RunningFeatures(FEATURES, {
      kit,
      content,
      cull: this.cull,
      scale,
      ...events,
    });
    this.slice = new SliceLayer(kit);
    this.overlay = new OverlayLayer(kit);
    this.outlines = new Outlines(kit, content);
    this.placements = new Table(kit.device, 'placements');
    this.clusters = new Table(kit.device, 'clusters');
  }

  declare(graph: GPUCommandGraph, meter: Meter, layout: Layout, now: () => Moment): void {
    const { kit } = this;
    const [{ targets, pick }, { state, camera, goesOn }] = [layout, now()];
    // The records hold a window's selection, which a capture must leave alone.
    if (goesOn && layout.output === 'picture') this.outlines.assign(state);
    let stage = this.stageFor(graph, meter, layout, now);
    const shown = watchForTexture(kit, stage, state, targets, camera.near);
    if (layout.addsSample) {
      stage = this.features.addWorldToGraph(stage);
      this.addSurfaces(stage, layout);
      stage = this.features.addToGraph('sample', addTraces(kit, stage));
      if (state.debugView === 'motion') stage = addMotionView(kit, stage);
    }
    stage = this.asShown(stage);
    const developed = graph.importTexture(targets.developed);
    if (layout.addsSample || layout.develops || pick?.takeNits) {
      if (isReduced(now()) && !this.features.has('temporal')) stage = addEnlargement(kit, stage);
      const finished = this.features.addToGraph('finish', stage);
      if (layout.develops && layout.output !== 'nits') addDevelop(kit, finished, developed);
      if (layout.develops && layout.output !== 'picture')
        this.addHandover(finished, developed, layout);
      if (pick?.takeNits)
        meter.read(
          {
            texture: (finished.named.resolved ?? stage.named.nits) as TextureHandle,
            texel: pick.pixel,
          },
          { take: (bytes) => pick.takeNits!(new Float32Array(bytes)) },
        );
    }
    if (pick) addPick(kit, stage, pick.pixel, pick.take);
    if (layout.presents && layout.output === 'picture')
      this.addPresent(
        stage,
        () =>
          shown() ??
          this.overlay.addToGraph(
            stage,
            this.slice.addToGraph(stage, () => now().state, targets, developed),
          ),
      );
    meter.addToGraph(graph);
  }

  /** The passes that know no pixels, alone. The caller adds the meter's. */
  declareWorld(graph: GPUCommandGraph, meter: Meter, occasion: Occasion): WorldStage {
    const content = this.content.importToGraph(graph, occasion.state);
    const named = {
      ...this.features.defaults(graph),
      ...content.named,
      smoothSampler: this.kit.smoothSampler,
    };
    this.features.prepareWorld(occasion);
    return this.features.addWorldToGraph({ graph, meter, content, named, now: () => occasion });
  }

  destroy(): void {
    for (const part of [this.features, this.slice, this.overlay, this.placements, this.clusters])
      part.destroy();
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
    const named: Named = {
      ...this.features.defaults(graph),
      ...this.features.kept(graph),
      ...handles.named,
      smoothSampler: kit.smoothSampler,
      view: this.viewFor(graph, now, () => now().camera),
      placements: graph.importBuffer(placements.buffer),
      clusters: graph.importBuffer(clusters.buffer),
      depth: graph.importTexture(targets.depth),
      visibility: graph.importTexture(targets.visibility),
      surfaces: graph.importTexture(targets.surfaces),
      pyramid: graph.importTexture(targets.pyramid),
    };
    return { graph, meter, content: handles, named, now };
  }

  private viewFor(graph: GPUCommandGraph, now: () => Moment, camera: () => Camera): BufferHandle {
    const { extent, look } = this.content;
    const bounds = extent.box;
    const exposure = exposureOf(look.lighting, look.scene, bounds);
    return this.kit.uniform(graph, 'View', () =>
      viewUniform(now().state, camera(), { sample: now().step.turn, exposure, bounds }),
    );
  }

  /** For the passes after a sample's, whose pixels are those that are shown. */
  private asShown(stage: FeatureStage): FeatureStage {
    const { graph, named, now } = stage;
    const { width, height } = now().state;
    const view = this.viewFor(graph, now, () => ({
      ...now().camera,
      width,
      height,
      jitter: NO_JITTER,
    }));
    const sampling = this.kit.uniform(graph, 'Sampling', () => {
      const { camera } = now();
      return {
        size: [camera.width, camera.height],
        jitter: camera.jitter,
        scale: [camera.width / width, camera.height / height],
      };
    });
    return { ...stage, named: { ...named, view, sampling } };
  }

  private addHandover(
    { graph, named, now }: FeatureStage,
    developed: TextureHandle,
    { output }: Layout,
  ): void {
    const target = graph.importChanging('picture', () => now().target!);
    const file = output === 'nits' ? 'views/transport.wgsl' : 'views/film.wgsl';
    this.kit.compute(graph, 'view/hand-over', file, [
      {
        named: { ...named, developed, nitsOut: target, filmOut: target },
        workgroups: tilesOf(now().state),
      },
    ]);
  }

  private addPresent(stage: FeatureStage, developed: () => TextureHandle): void {
    const [{ kit }, { graph, now }] = [this, stage];
    const present = (pictureOut: TextureHandle): void => {
      const marks = this.outlines.addToGraph(stage);
      const named = { ...stage.named, ...marks, developed: developed(), pictureOut };
      kit.compute(graph, 'view/present', 'display/present.wgsl', [
        { named, workgroups: tilesOf(now().state) },
      ]);
    };
    const target = graph.importChanging('picture', () => now().target!);
    if (now().isDraft) addDraft(kit, stage, target, present);
    else present(target);
  }

  private addSurfaces(stage: FeatureStage, { breaksTies }: Layout): void {
    const [{ kit }, { named, now }] = [this, stage];
    const { state } = now();
    const discards = this.content.posing.fadeIn(state) ?? state.pose.clip;
    this.cull.addToGraph(stage, {
      node: 'view',
      viewpoint: () => now().viewpoint,
      depth: named.depth as TextureHandle,
      record: {
        visibility: named.visibility as TextureHandle,
        clusters: named.clusters as BufferHandle,
      },
      raster: discards && !state.section ? DISCARDING_RASTER : undefined,
      occlusion: state.cull === 'occlusion' ? { last: () => now().pyramid } : undefined,
    });
    if (breaksTies) addTieBreak(this.cull, stage);
    addSurfacePass(kit, stage, 'view/surface', named);
  }
}
