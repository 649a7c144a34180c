/** Bakes the materials that have an image, a pattern or a shader. */
import { DEFAULT_TEXTURE_SIZE, type ExportSettings } from '../../../shared/document/export-schema';
import type { Placed } from '../../../shared/document/placements';
import { Refusal } from '../../../shared/refusal';
import { quoted } from '../../../shared/wording';
import { aboutCreation } from '../../open-world';
import { finishOf, isBaked } from '../finishes';
import type { Body, Level } from '../format';
import type { Stage } from '../stage';
import { atlasOf, type Run } from './atlas';
import { coatsOf } from './coats';
import type { Painter, Wear } from './painter';
import { type Copy, Painting } from './painting';
import { densitiesFor, type Need } from './sizing';
import { MOST_COLOR_TEXTURES, type Sheet, sheetsFor } from './wardrobe';

/** One level's page. */
export interface AtlasReport {
  /** As its mesh is named. */
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** Texels to the world's metre, on the largest copy. */
  readonly density: number;
  readonly gutter: number;
}

/** Of a density that was asked for: less is worth a warning. */
const NOTABLY_BLURRED = 0.9;

/** The widest keeps charts apart down to the mipmap that is an eighth as wide. */
const GUTTERS = [4, 2, 1];

interface Job extends Need {
  readonly creation: string;
  /** The body's palette, with the world's own name for each material that fusing made. */
  readonly palette: Body['palette'];
  /** Those of `baked` that may look different on each placement. */
  readonly varied: readonly number[];
  readonly sheets: readonly Sheet[];
}

export class Texturing {
  readonly atlases: AtlasReport[] = [];
  readonly warnings: string[] = [];
  /** The atlas of each solid's finest level. */
  private readonly finest: AtlasReport[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly settings: ExportSettings,
    /** Asked only if there is something to bake. */
    private readonly openPainter: () => Promise<Painter>,
  ) {}

  async textured(
    output: string,
    bodies: ReadonlyMap<string, readonly Body[]>,
  ): Promise<Map<string, Body[]>> {
    const { stage, settings } = this;
    const copies = new Map(
      [...bodies.keys()].map((creation): [string, Placed[]] => [creation, []]),
    );
    for (const placed of stage.world.placed) copies.get(placed.entry.creation)!.push(placed);
    const jobs = [...bodies]
      .flatMap(([creation, own]) =>
        own.map((body) => this.jobOf(creation, body, copies.get(creation)!)),
      )
      .filter(({ baked }) => baked.length > 0);
    const done = new Map<Body, Body>();
    if (jobs.length > 0) {
      const painter = await this.openPainter();
      const densities = densitiesFor(output, jobs, settings, painter.isSoftware);
      await painter.load(jobs.flatMap(({ baked, palette }) => baked.map((i) => palette[i]!)));
      for (const [i, job] of jobs.entries())
        done.set(job.body, await this.bodyOf(job, densities[i]));
      this.warnOfBlur(output);
    }
    return new Map(
      [...bodies].map(([name, own]) => [name, own.map((body) => done.get(body) ?? body)]),
    );
  }

  private jobOf(creation: string, body: Body, copies: readonly Placed[]): Job {
    const { wears } = this.stage;
    const palette = body.palette.map((name) => name && (wears?.get(name)?.material ?? name));
    const baked = [...new Set(body.levels[0].solid.materials)]
      .filter((i) => !body.isGlass && isBaked(finishOf(this.stage, body, palette[i])))
      .sort((a, b) => palette.indexOf(palette[a]) - palette.indexOf(palette[b]));
    const varied = baked.filter((i) => {
      const { shader, variation } = finishOf(this.stage, body, palette[i]);
      return Boolean(shader?.file || variation?.copies);
    });
    return { creation, body, palette, baked, varied, sheets: sheetsFor(copies, varied.length > 0) };
  }

  /** @param wanted In texels to the creation's metre. */
  private async bodyOf(job: Job, wanted: number): Promise<Body> {
    const { creation, body, sheets } = job;
    const about = (message: string): string => aboutCreation(this.stage.world, creation, message);
    if (sheets.length > MOST_COLOR_TEXTURES) {
      this.warnings.push(
        about(
          `only ${MOST_COLOR_TEXTURES} of its placements' colours get a texture. The others tint a grey one, joints and all.`,
        ),
      );
    }
    const name = [creation, body.group ?? []].flat().join('/');
    const levels: Level[] = [];
    let density = wanted;
    for (const [i, level] of body.levels.entries()) {
      const ending = body.levels.length > 1 ? `_LOD${i}` : '';
      levels.push(
        await this.levelOf(job, level, name + ending, density).catch((error: unknown) => {
          throw error instanceof Refusal ? new Refusal(about(error.message)) : error;
        }),
      );
      const atlas = this.atlases.at(-1)!;
      if (i === 0) this.finest.push(atlas);
      // A level takes over at about twice the distance of the one before.
      density = Math.min(density, atlas.density * body.scale) / 2;
    }
    // A plain material of a fused solid keeps the name under which it has its colour.
    const palette = body.palette.map((own, i) => (job.baked.includes(i) ? job.palette[i] : own));
    return { ...body, palette, levels };
  }

  private async levelOf(job: Job, level: Level, name: string, density: number): Promise<Level> {
    const { body, baked, palette, varied, sheets } = job;
    const { uvs = 'none', texelDensity, textureSize: size = DEFAULT_TEXTURE_SIZE } = this.settings;
    const wish = { density, size, fills: !texelDensity, gutters: GUTTERS };
    const atlas = await atlasOf(level.solid, baked, wish, uvs);
    const { width, height, gutter } = atlas.layout;
    this.atlases.push({ name, width, height, gutter, density: atlas.layout.density / body.scale });

    // What each fused placement wore is painted apart, and is one material again in the file.
    const joined = palette.map((own, i) =>
      baked.includes(i) ? baked.find((other) => palette[other] === own)! : i,
    );
    const runs = new Map<number, Run>();
    for (const [material, [start, end]] of atlas.runs)
      runs.set(joined[material], [runs.get(joined[material])?.[0] ?? start, end]);
    const wearOf = (material: number, copy: Copy): Wear =>
      this.stage.wears?.get(body.palette[material]!) ?? { ...copy, material: palette[material]! };
    const coats = await coatsOf(
      name,
      new Painting(await this.openPainter(), atlas, wearOf),
      runs,
      sheets,
      varied,
    );
    return {
      ...level,
      solid: {
        ...atlas.solid,
        materials: atlas.solid.materials.map((material) => joined[material]),
      },
      uvs: atlas.uvs,
      skin: { tangents: atlas.tangents, isWhole: uvs !== 'none', coats },
    };
  }

  private warnOfBlur(output: string): void {
    const { texelDensity = 0, textureSize = DEFAULT_TEXTURE_SIZE } = this.settings;
    const blurred = this.finest
      .filter(({ density }) => density < NOTABLY_BLURRED * texelDensity)
      .sort((a, b) => a.density - b.density);
    if (blurred.length === 0) return;
    const [{ name, density }] = blurred;
    const others = blurred.length > 1 ? `, and ${blurred.length - 1} more get too few` : '';
    this.warnings.push(
      `${output}: at a texture size of ${textureSize}, ${quoted(name)} gets only ${Math.round(density)} texels to ` +
        `the metre${others}. Raise --texture-size, or divide it into bake groups, which each get their own.`,
    );
  }
}
