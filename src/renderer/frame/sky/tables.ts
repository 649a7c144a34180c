/**
 * The textures of a sky that is not plain. Each is redrawn only when it would differ.
 *
 *   columns ─► bounces ─► view ─► map ─► its blurred levels
 */
import type { Sky } from '../../../shared/document/look/sky';
import type { Quality } from '../../../shared/protocol/features';
import type { Scene } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { bytesOfTexture, type TextureHandle } from '../../gpu/graph/handles';
import { type Dispatch, type Kit, type Named, tilesOf } from '../kit';
import { Absent } from '../stand-ins';
import { Billows } from './billows';
import { type CloudMarch, cloudValues, starValues } from './layer-values';
import { airValues, heavensValues, skyValues } from './sky-values';

interface Fineness {
  /** The widths of the air's tables, as multiples of the least. */
  readonly air: number;
  /**
   * The side of the map's faces, and the taps for each of its further levels. The last level's side
   * is odd, so that floors and walls have a texel of their own.
   */
  readonly side: number;
  readonly taps: readonly number[];
  readonly march: CloudMarch;
}

const FINENESS: Readonly<Record<Quality, Fineness>> = {
  low: { air: 1, side: 72, taps: [16, 96, 384], march: { steps: 22, octaves: 4 } },
  medium: { air: 2, side: 144, taps: [32, 256, 512], march: { steps: 32, octaves: 5 } },
  high: { air: 2, side: 288, taps: [32, 128, 512, 1024], march: { steps: 48, octaves: 6 } },
  ultra: { air: 3, side: 576, taps: [32, 64, 256, 1024, 1024], march: { steps: 80, octaves: 6 } },
};

/** In the order in which they are drawn. Every size is a whole number of tiles. */
const AIR_TABLES = [
  { name: 'airColumns', job: 'columns', width: 64, height: 32 },
  { name: 'airBounces', job: 'bounces', width: 40, height: 8 },
  { name: 'airView', job: 'view', width: 96, height: 40 },
] as const;

const FORMAT = 'rgba16float';

/** All that decides which textures there are. */
export function shapeOfTables(sky: Sky, quality: Quality): string {
  return [quality, sky.type === 'physical', sky.clouds !== undefined].join();
}

export class SkyTables {
  /** How often the map has been drawn. */
  draws = 0;
  readonly shape: string;

  private readonly fineness: Fineness;
  private readonly air: readonly GPUTexture[];
  private readonly map: GPUTexture;
  private readonly billows: Billows | undefined;
  private scene: Scene | undefined;
  private values: Readonly<Record<string, object | undefined>> = {};
  /** What each table was drawn from, with the map last. */
  private drawn: readonly string[] = [];
  /** The first of those that this frame draws. All that follow it are drawn too. */
  private firstStale = 0;

  constructor(
    private readonly kit: Kit,
    sky: Sky,
    quality: Quality,
  ) {
    const { device } = kit;
    const { air, side, taps } = (this.fineness = FINENESS[quality]);
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING;
    const create = (label: string, size: number[], mipLevelCount = 1): GPUTexture =>
      device.createTexture({ label, size, format: FORMAT, usage, mipLevelCount });
    this.shape = shapeOfTables(sky, quality);
    this.air = (sky.type === 'physical' ? AIR_TABLES : []).map(({ name, width, height }) =>
      create(name, [air * width, air * height]),
    );
    this.map = create('skyMap', [side, side, 6], taps.length + 1);
    this.billows = sky.clouds && new Billows(device);
  }

  get bytes(): number {
    return [...this.air, this.map].reduce(
      (sum, texture) => sum + bytesOfTexture(texture),
      this.billows?.bytes ?? 0,
    );
  }

  /** For a frame that adds a sample. Gives the place of the first table that it must draw. */
  follow(scene: Scene): number {
    if (scene === this.scene) return (this.firstStale = Infinity);
    this.scene = scene;
    const sky = scene.sky!;
    const { Air, Sky, Heavens, Clouds } = (this.values = {
      Air: airValues(scene),
      Sky: skyValues(scene),
      Heavens: heavensValues(scene),
      Clouds: sky.clouds && cloudValues(sky, sky.clouds, this.fineness.march),
      Stars: sky.stars && starValues(sky, sky.stars),
    });
    const causes = [null, Air, [Sky, Heavens], [Clouds]].map((each) => JSON.stringify(each));
    const first = causes.findIndex((cause, i) => cause !== this.drawn[i]);
    this.drawn = causes;
    if (first >= 0) this.draws++;
    return (this.firstStale = first < 0 ? Infinity : first);
  }

  /** Gives all that the sky's shaders bind. */
  addToGraph(graph: GPUCommandGraph): Named {
    const { kit } = this;
    const named = this.importToGraph(graph);
    this.air.forEach((texture, i) => {
      if (i < this.firstStale) return;
      const { name, job } = AIR_TABLES[i];
      kit.compute(graph, `view/sky/${job}`, `sky/air-${job}.wgsl`, [
        { named: { ...named, [`${name}Out`]: named[name] }, workgroups: tilesOf(texture) },
      ]);
    });
    if (this.firstStale <= AIR_TABLES.length) this.addMap(graph, named);
    return named;
  }

  invalidate(): void {
    [this.scene, this.drawn] = [undefined, []];
  }

  destroy(): void {
    for (const part of [...this.air, this.map, this.billows]) part?.destroy();
  }

  private importToGraph(graph: GPUCommandGraph): Named {
    const { kit, air, billows, values } = this;
    const absent = new Absent(graph);
    return {
      ...Object.fromEntries(
        Object.entries(values).map(([struct, value]) => [
          struct.toLowerCase(),
          value ? kit.uniform(graph, struct, value) : absent,
        ]),
      ),
      ...Object.fromEntries(
        AIR_TABLES.map(({ name }, i) => [name, air[i] ? graph.importTexture(air[i]) : absent]),
      ),
      skyMap: graph.importTexture(this.map),
      skySampler: kit.smoothSampler,
      ...(billows?.importToGraph(graph) ?? { billows: absent, billowSampler: absent }),
      HAS_SKY_MAP: 1,
      IS_PHYSICAL: Number(air.length > 0),
      HAS_CLOUDS: Number(billows !== undefined),
      HAS_STARS: Number(values.Stars !== undefined),
    };
  }

  private addMap(graph: GPUCommandGraph, named: Named): void {
    const [{ kit }, { side, taps }] = [this, this.fineness];
    const texture = named.skyMap as TextureHandle;
    const level = (mip: number, own: Named = {}): Dispatch => ({
      named: { ...named, ...own, skyMapOut: { texture, mip } },
      workgroups: [...tilesOf({ width: side >> mip, height: side >> mip }), 6],
    });
    kit.compute(graph, 'view/sky/map', 'sky/map.wgsl', [level(0)]);
    const blurred = taps.map((count, i) =>
      level(i + 1, {
        skyMap: { texture, mip: 0 },
        skyBlur: kit.constant(graph, 'SkyBlur', { roughness: (i + 1) / taps.length, taps: count }),
      }),
    );
    kit.compute(graph, 'view/sky/blur', 'sky/blur.wgsl', blurred);
  }
}
