/**
 * Height fog and fog volumes, over the lit opaque picture. It gives its bindings on, so that glass
 * can ask for the fog in front of itself.
 */
import { type Fog, isDrawn } from '../../../shared/document/look/fog';
import { LIMITS } from '../../../shared/limits';
import type { Quality } from '../../../shared/protocol/features';
import type { Scene, Size } from '../../../shared/protocol/messages';
import { bytesOfTexture, type TextureHandle } from '../../gpu/graph/handles';
import type { Feature, FeatureStage, Moment, Running, Situation } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import { addNitsPass, NITS_FORMAT } from '../nits';
import { Billows } from '../sky/billows';
import { Absent } from '../stand-ins';
import { hazeValuesOf } from './haze';
import { type Volume, volumesInView, volumesOf, volumeValues } from './volumes';

/** The grid's rows and slices, and the shaders' overrides. */
const EFFORT: Readonly<Record<Quality, { rows: number; slices: number; march: Named }>> = {
  low: { rows: 40, slices: 32, march: { FOG_STRETCHES: 2, FOG_STEPS: 4 } },
  medium: { rows: 90, slices: 48, march: { FOG_STRETCHES: 3, FOG_STEPS: 4 } },
  high: { rows: 144, slices: 64, march: { FOG_STRETCHES: 5, FOG_STEPS: 4 } },
  ultra: { rows: 256, slices: 128, march: { FOG_STRETCHES: 10, FOG_STEPS: 4 } },
};

/** A picture that is wider than this, for its height, gets wider cells. */
const WIDEST = 4;

const MOST_DRAWN = LIMITS.fogVolumesInView;

/** Parallel rays have no eye to measure it from. */
function hazeOf({ content, state }: Situation): Fog | undefined {
  const { fog } = content.look.scene;
  return fog && fog.density > 0 && !state.pose.ortho ? fog : undefined;
}

/** Each slice is there twice: see `shaders/fog/grid.wgsl`. */
function gridSizeOf({ width, height }: Size, quality: Quality): number[] {
  const rows = Math.min(EFFORT[quality].rows, height);
  return [Math.ceil(rows * Math.min(width / height, WIDEST)), rows, 2 * EFFORT[quality].slices];
}

class RunningFog implements Running {
  /** Only while there is height fog. */
  private grid: GPUTexture | undefined;
  /** Only while a volume has noise. */
  private billows: Billows | undefined;
  private volumes: readonly Volume[] = [];
  private given: Scene['fogVolumes'];

  constructor(private readonly kit: Kit) {}

  get bytes(): number {
    return (this.grid ? bytesOfTexture(this.grid) : 0) + (this.billows?.bytes ?? 0);
  }

  prepare(moment: Moment): readonly unknown[] {
    if (!moment.addsSample) return [];
    this.followVolumes(moment.content.look.scene);
    this.fitGrid(hazeOf(moment) && gridSizeOf(moment.rendered, moment.quality));
    return [this.grid];
  }

  sample(stage: FeatureStage): Named {
    const own = {
      ...EFFORT[stage.now().quality].march,
      ...this.addHaze(stage),
      ...this.addVolumes(stage),
    };
    const marched = { ...own, fogs: this.addMarch(stage, own) };
    return { ...own, ...addNitsPass(this.kit, stage, 'view/fog/apply', 'fog/apply.wgsl', marched) };
  }

  details(situation: Situation): Record<string, unknown> {
    const volumes = volumesOf(situation.content.look.scene.fogVolumes);
    const inView = volumesInView(volumes, situation);
    return {
      height: hazeOf(situation) !== undefined,
      volumes: volumes.length,
      drawn: Math.min(inView.length, MOST_DRAWN),
      leftOut: inView.slice(MOST_DRAWN).map(({ label }) => label),
    };
  }

  destroy(): void {
    this.grid?.destroy();
    this.billows?.destroy();
  }

  private followVolumes({ fogVolumes }: Scene): void {
    if (fogVolumes === this.given) return;
    [this.given, this.volumes] = [fogVolumes, volumesOf(fogVolumes)];
    const hasNoise = fogVolumes?.some((volume) => isDrawn(volume) && volume.noise > 0);
    if (!hasNoise) this.billows?.destroy();
    this.billows = hasNoise ? (this.billows ?? new Billows(this.kit.device)) : undefined;
  }

  private fitGrid(size: number[] | undefined): void {
    const { grid } = this;
    if (size?.join() === (grid && [grid.width, grid.height, grid.depthOrArrayLayers].join()))
      return;
    grid?.destroy();
    this.grid =
      size &&
      this.kit.device.createTexture({
        label: 'fog grid',
        size,
        dimension: '3d',
        format: 'rgba16float',
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING,
      });
  }

  private addHaze({ graph, named, now }: FeatureStage): Named {
    const { kit, grid } = this;
    if (!grid) return {};
    const valuesAt = hazeValuesOf(hazeOf(now())!, now().content);
    const own = { haze: kit.uniform(graph, 'Haze', () => valuesAt(now().state.pose)), HAS_HAZE: 1 };
    if (!named.HAS_SHADOWS && !named.HAS_LAMPS && !named.HAS_INDIRECT) return own;
    const fogGrid = graph.importTexture(grid);
    kit.compute(graph, 'view/fog/grid', 'fog/grid.wgsl', [
      { named: { ...named, ...own, fogGridOut: fogGrid }, workgroups: tilesOf(grid) },
    ]);
    return { ...own, fogGrid, fogSampler: kit.smoothSampler, HAS_FOG_GRID: 1 };
  }

  private addMarch({ graph, named, now }: FeatureStage, own: Named): TextureHandle | Absent {
    if (this.volumes.length === 0) return new Absent(graph);
    const { targets, rendered } = now();
    const fogs = graph.createTexture(
      'fogs',
      targets.shape(NITS_FORMAT, GPUTextureUsage.STORAGE_BINDING),
    );
    this.kit.compute(graph, 'view/fog/march', 'fog/march.wgsl', [
      { named: { ...named, ...own, fogsOut: fogs }, workgroups: tilesOf(rendered) },
    ]);
    return fogs;
  }

  private addVolumes({ graph, now }: FeatureStage): Named {
    const { kit, volumes, billows } = this;
    if (volumes.length === 0) return {};
    const values = (): object[] =>
      volumesInView(volumes, now())
        .slice(0, MOST_DRAWN)
        .map((volume) => volumeValues(volume, now().state.pose.position));
    return {
      ...billows?.importToGraph(graph),
      fogVolumes: kit.list(graph, 'FogVolume', MOST_DRAWN, values),
      HAS_FOG_VOLUMES: 1,
    };
  }
}

export const fog: Feature = {
  name: 'fog',
  gives: ['haze', 'fogGrid', 'fogSampler', 'fogVolumes', 'billows', 'billowSampler'],
  idle(situation) {
    const { fog, fogVolumes } = situation.content.look.scene;
    if (hazeOf(situation) || fogVolumes?.some(isDrawn)) return undefined;
    return fog?.density ? 'a parallel view has no height fog' : 'the world has none';
  },
  start: ({ kit }) => new RunningFog(kit),
};
