/**
 * A world's materials on one device: their rows, images and shaders. It needs no frame, only a compute
 * program that calls `lookOf` in `shaders/materials/look.wgsl` wherever `isInBatch` says so.
 */
import { DEFAULT_MATERIAL, type Material } from '../../../shared/document/schema';
import { MAP_KEYS, mapsOf } from '../../../shared/materials/maps';
import { PATTERN_NAMES } from '../../../shared/materials/patterns';
import type {
  MaterialApi,
  MaterialImage,
  MaterialShader,
  Slider,
} from '../../../shared/protocol/materials';
import type { CompileError } from '../../../shared/protocol/shaders';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { Variant } from '../../gpu/programs';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import { Table } from '../../gpu/table';
import type { Kit, Named } from '../kit';
import { Absent } from '../stand-ins';
import { Images } from './images';
import { type MeanMaterial, meanOf } from './mean';
import { rowOf } from './rows';

/** Materials with the same images and shader, which one dispatch evaluates. */
interface Batch {
  readonly number: number;
  /** By the names of their bindings. */
  readonly maps: readonly (readonly [string, GPUTexture])[];
  readonly variant: Variant | undefined;
  /** A bit for each image, and for each pattern, that one of its materials has. */
  readonly met: { MAPS_MET: number; PATTERNS_MET: number };
}

const NOTHING_MET: Batch['met'] = { MAPS_MET: 0, PATTERNS_MET: 0 };

export class MaterialLibrary implements MaterialApi {
  /** Rises whenever an image or a shader comes or goes. */
  version = 0;
  /** Counts up, for the frame's reading. */
  uploadedBytes = 0;

  private materials: readonly Material[] = [];
  private readonly images: Images;
  private readonly shaders = new Map<string, { variant: Variant; sliders: readonly Slider[] }>();
  private arranged: { batches: readonly Batch[]; rows: readonly object[] } | undefined;
  private averaged: readonly MeanMaterial[] | undefined;
  private table: Table | undefined;
  private written: unknown;

  /** @param program Below `shaders/`. */
  constructor(
    private readonly kit: Kit,
    private readonly program: string,
  ) {
    this.images = new Images(kit.device);
  }

  /** None if every material is plain. */
  get batches(): readonly Batch[] {
    return (this.arranged ??= this.arrange()).batches;
  }

  /** By number. */
  get means(): readonly MeanMaterial[] {
    return (this.averaged ??= [DEFAULT_MATERIAL, ...this.materials].map((material) =>
      meanOf(
        material,
        Object.fromEntries(
          mapsOf(material.texture).map(({ key, id }) => [key, this.images.get(id)?.texel]),
        ),
      ),
    ));
  }

  get facts(): { bytes: number; images: number; shaders: number } {
    const bytes = this.images.bytes + (this.table?.buffer.size ?? 0);
    return { bytes, images: this.images.count, shaders: this.shaders.size };
  }

  /** The shaders number them from 1, in this order. */
  setMaterials(materials: readonly Material[]): void {
    if (materials === this.materials) return;
    this.materials = materials;
    this.arranged = this.averaged = undefined;
  }

  async addMaterialImage(image: MaterialImage): Promise<void> {
    await this.images.add(image);
    this.uploadedBytes += image.levels.reduce((sum, { length }) => sum + length, 0);
    this.changed();
  }

  async addMaterialShader({ file, code, sliders }: MaterialShader): Promise<CompileError[]> {
    const variant = await this.kit.programs.variant(
      { file: this.program, code },
      this.overridesFor(NOTHING_MET),
    );
    if (Array.isArray(variant)) return variant;
    this.shaders.set(file, { variant, sliders });
    this.changed();
    return [];
  }

  keepMaterialFiles(images: readonly string[], shaders: readonly string[]): void {
    const before = this.images.count + this.shaders.size;
    this.images.keepOnly(images);
    for (const file of this.shaders.keys()) if (!shaders.includes(file)) this.shaders.delete(file);
    if (this.images.count + this.shaders.size < before) this.changed();
  }

  /** One pass of the program, with a dispatch for each batch. `named` has its other bindings. */
  addPass(
    graph: GPUCommandGraph,
    label: string,
    named: Named,
    workgroups: readonly [number, number?, number?],
    anisotropy = 16,
  ): void {
    const { kit, batches } = this;
    const absent = new Absent(graph);
    const shared = {
      ...named,
      ...Object.fromEntries(MAP_KEYS.map((key) => [`${key}Map`, absent])),
      mapSampler: this.images.sampler(anisotropy),
      materialRows: graph.importBuffer(this.rowsBuffer()),
    };
    const dispatches = batches.map(({ number, maps, variant, met }) => ({
      named: {
        ...shared,
        ...this.overridesFor(met),
        ...Object.fromEntries(maps.map(([name, texture]) => [name, graph.importTexture(texture)])),
        materialBatch: kit.constant(graph, 'MaterialBatch', { number }),
      },
      workgroups,
      pipeline: variant?.({
        ...this.overridesFor(met),
        ...(named.HAS_MOTION ? { HAS_MOTION: 1 } : {}),
      }),
    }));
    kit.compute(graph, label, this.program, dispatches);
  }

  /** Of the shaders' `MaterialRow`s. It is another after `rest`, or when it has to grow. */
  rowsBuffer(): GPUBuffer {
    const { rows } = (this.arranged ??= this.arrange());
    const table = (this.table ??= new Table(this.kit.device, 'material rows'));
    if (this.written !== rows)
      this.uploadedBytes += table.write(this.kit.structs.pack('MaterialRow', rows));
    this.written = rows;
    return table.buffer;
  }

  /** Lets the rows go, until the next pass. */
  rest(): void {
    this.table?.destroy();
    this.table = this.written = undefined;
  }

  destroy(): void {
    this.rest();
    this.images.destroy();
  }

  /**
   * A software GPU runs every branch for every pixel, so it gets only the code that it needs. A real
   * one keeps one pipeline, so that another pattern shows with no pause.
   */
  private overridesFor(met: Batch['met']): Record<string, number> {
    return this.kit.isSoftware ? met : {};
  }

  private changed(): void {
    this.version++;
    this.arranged = this.averaged = undefined;
  }

  private arrange(): { batches: Batch[]; rows: object[] } {
    if (!this.materials.some(({ texture, variation, shader }) => texture ?? variation ?? shader))
      return { batches: [], rows: [] };
    const batches = new Map<string, Batch>();
    const rows = [DEFAULT_MATERIAL, ...this.materials].map((material) => {
      const maps = mapsOf(material.texture).flatMap((map) => {
        const image = this.images.get(map.id);
        return image ? { ...map, ...image } : [];
      });
      const shader = this.shaders.get(material.shader?.file ?? '');
      const name = JSON.stringify([
        shader && material.shader!.file,
        maps.map(({ key, id }) => key + id),
      ]);
      const bits = maps.reduce((all, { key }) => all | (1 << MAP_KEYS.indexOf(key)), 0);
      const isPlain = maps.length === 0 && !shader && !material.variation;
      if (!isPlain && !batches.has(name))
        batches.set(name, {
          number: batches.size,
          maps: maps.map(({ key, texture }) => [`${key}Map`, texture]),
          variant: shader?.variant,
          met: { ...NOTHING_MET, MAPS_MET: bits },
        });
      if (material.variation)
        batches.get(name)!.met.PATTERNS_MET |=
          1 << PATTERN_NAMES.indexOf(material.variation.pattern);
      return rowOf(material, {
        batch: isPlain ? NONE : batches.get(name)!.number,
        maps: bits,
        mapMean: maps.find(({ key }) => key === 'color')?.mean ?? 0,
        sliders: shader?.sliders ?? [],
      });
    });
    return { batches: [...batches.values()], rows };
  }
}
