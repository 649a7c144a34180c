import {
  type Convention,
  CONVENTIONS,
  type ExportSettings,
  faultOfSettings,
  type FormatName,
  overridden,
} from '../../shared/document/export-schema';
import { triangleCount } from '../../shared/mesh/chunk';
import { borderOf } from '../../shared/mesh/levels/weld';
import { Refusal } from '../../shared/refusal';
import { counted, quoted, rounded } from '../../shared/wording';
import type { Bakes } from '../bake/parts';
import { problemsOf, refuseErrors } from '../bake/problems';
import { type FileContent, refuseLink, writeTogether } from '../files';
import type { OpenWorld } from '../open-world';
import { bodiesOf } from './bodies';
import { type Body, type Format, transformFor } from './format';
import { isBaked } from './finishes';
import { fused } from './fuse';
import { type Contents, formatOf, planOf, type Planned } from './plan';
import { refuseSources } from './sources';
import type { Stage } from './stage';
import type { AtlasReport } from './textures';
import type { Painter, Studio } from './textures/painter';

const FORMATS: Readonly<Record<FormatName, () => Promise<Format>>> = {
  glb: async () => (await import('./glb')).glb,
  obj: async () => (await import('./obj')).obj,
  ply: async () => (await import('./ply')).ply,
  stl: async () => (await import('./stl')).stl,
  '3mf': async () => (await import('./3mf')).threeMf,
};

const PRINTED: readonly FormatName[] = ['stl', '3mf'];

/** Settings that are left out are the world's. */
export interface ExportOptions extends ExportSettings, Contents {
  readonly output: string;
}

/** Bakes the creations that are placed in a world, to their ends, whether or not they are refused. */
export type Baker = (world: OpenWorld) => Promise<Bakes>;

export interface Workshop {
  readonly bake: Baker;
  /** Asked only if a GLB shows a material that has an image, a pattern or a shader. */
  readonly studio: () => Promise<Studio>;
}

/** The counts are of all the files together. */
export interface ExportReport extends Convention {
  readonly output: string;
  readonly files: readonly string[];
  readonly bytes: number;
  readonly triangles: number;
  readonly placements: number;
  /** In metres: the most by which simplifying moved a surface, as measured. */
  readonly error: number;
  /** The coarser levels of a GLB. A mesh that has fewer counts with its last. */
  readonly levels: readonly { readonly triangles: number; readonly error: number }[];
  /** The pages that a GLB's textures were baked on. */
  readonly atlases: readonly AtlasReport[];
  /** Whether a software GPU baked them, which makes the automatic density lower. */
  readonly onSoftware: boolean;
  /** The world's, with the options over them. */
  readonly settings: ExportSettings;
  readonly warnings: readonly string[];
}

type Bodies = ReadonlyMap<string, readonly Body[]>;

class Export {
  readonly files: string[] = [];
  readonly warnings: string[] = [];
  /** For each body, each level's size and error. */
  readonly levels: ExportReport['levels'][] = [];
  readonly atlases: AtlasReport[] = [];
  triangles = 0;
  placements = 0;
  /** Opened for the first file that needs it. */
  painter: Painter | undefined;

  constructor(
    private readonly world: OpenWorld,
    private readonly format: Format,
    private readonly settings: ExportSettings & Convention,
    private readonly workshop: Workshop,
  ) {}

  /** One file's meshes are made only when the last has been written. */
  async *contents(plan: readonly Planned[], asked: string): AsyncGenerator<FileContent> {
    for (const planned of plan) {
      for (const file of await this.encode(planned)) {
        if (file.path !== asked) refuseLink(file.path);
        this.files.push(file.path);
        yield file;
      }
    }
    if (this.files.length === 0) throw new Refusal(this.warnings.join('\n'));
  }

  private async textured(output: string, stage: Stage, bodies: Bodies): Promise<Bodies> {
    const { world, workshop } = this;
    const [{ Texturing }, { Painter }] = await Promise.all([
      import('./textures'),
      import('./textures/painter'),
    ]);
    const texturing = new Texturing(
      stage,
      this.settings,
      async () => (this.painter ??= await Painter.open(world, await workshop.studio())),
    );
    const textured = await texturing.textured(output, bodies);
    this.atlases.push(...texturing.atlases);
    this.warnings.push(...texturing.warnings);
    return textured;
  }

  private async encode({ output, isSpare, ...planned }: Planned): Promise<readonly FileContent[]> {
    const { format, settings, warnings } = this;
    const patterns =
      formatOf(output) === 'glb' &&
      settings.textures !== false &&
      Object.values(this.world.document.materials ?? {}).some(isBaked);
    const { sharesMeshes, hasGlass = false, hasMotion = false } = format;
    const { preset } = settings;
    const moves = hasMotion && settings.motion !== false;
    const keeps = { glass: hasGlass, patterns, motion: moves, collision: preset === 'godot' };
    const stage = settings.fuse ? await fused(planned.stage, keeps, warnings) : planned.stage;
    const { world } = stage;
    const bakes = await this.workshop.bake(world);
    const problems = problemsOf(world, bakes);
    if (isSpare && problems.some(({ severity }) => severity === 'error')) {
      warnings.push(
        ...problems.map(({ message }) => `${message} It is not placed, and is left out.`),
      );
      return [];
    }
    refuseErrors(problems);
    warnings.push(...problems.map(({ message }) => message));

    let bodies: Bodies = await bodiesOf(stage, bakes, settings, { sharesMeshes, moves });
    const { uvs = 'none', units, up, triangles: wanted = Infinity } = settings;
    if (patterns) bodies = await this.textured(output, stage, bodies);
    if (uvs !== 'none') bodies = await (await import('./uvs')).unwrapped(world, bodies, uvs);
    const toFile = transformFor(settings);
    const encoded = await format.encode({
      output,
      stage,
      bodies,
      units,
      up,
      toFile,
      moves,
      preset,
    });

    for (const { levels } of [...bodies.values()].flat())
      this.levels.push(
        levels.map(({ solid, error }) => ({ triangles: triangleCount([solid]), error })),
      );
    this.triangles += encoded.triangles;
    this.placements += planned.stage.world.placed.length;
    warnings.push(...(encoded.warnings ?? []));
    if (PRINTED.includes(formatOf(output))) warnings.push(...openMeshesIn(output, bodies));
    if (encoded.triangles > wanted) {
      const cause = settings.error
        ? 'stray beyond "error"'
        : 'lose shells, holes or walls, or change an unbaked mesh';
      warnings.push(
        `${output}: it has ${counted(encoded.triangles, 'triangle')}, as fewer would ${cause}.`,
      );
    }
    if (!encoded.distinct) {
      warnings.push(
        `${output}: some triangles are too small for float32 so far from the origin, and collapse. ` +
          'Move their placements nearer to it, or raise "cell".',
      );
    }
    return encoded.files;
  }
}

/** Only an unbaked mesh can be one. */
function openMeshesIn(output: string, bodies: Bodies): string[] {
  const isOpen = ({ isTwoSided, levels: [{ solid }] }: Body): boolean =>
    isTwoSided && borderOf(solid, solid.pointOf).includes(1);
  return [...bodies].flatMap(([creation, own]) =>
    own
      .filter(isOpen)
      .map(
        ({ group }) =>
          `${output}: the unbaked mesh ${quoted(group!)} of ${quoted(creation)} is open or wound ` +
          'both ways, so it may not print. Without "bake": false it becomes a solid.',
      ),
  );
}

function totalsOf(bodies: readonly ExportReport['levels'][]): ExportReport['levels'] {
  const length = bodies.reduce((most, levels) => Math.max(most, levels.length), 0);
  return Array.from({ length }, (_, i) => {
    const levels = bodies.map((own) => own[Math.min(i, own.length - 1)]);
    return {
      triangles: levels.reduce((sum, { triangles }) => sum + triangles, 0),
      error: levels.reduce((most, { error }) => Math.max(most, error), 0),
    };
  });
}

/** It writes every file, or refuses and writes none. What can be refused before a bake is. */
export async function exportWorld(
  world: OpenWorld,
  options: ExportOptions,
  workshop: Workshop,
): Promise<ExportReport> {
  const { output } = options;
  const name = formatOf(output);
  const settings = overridden(world.document.export?.[name] ?? {}, options);
  const fault = faultOfSettings(name, settings);
  if (fault) throw new Refusal(`${output}: ${fault}.`);
  const plan = planOf(world, output, options, settings);
  refuseSources(
    world,
    plan.map((planned) => planned.output),
  );
  const { units, up } = { ...CONVENTIONS[name], ...settings };
  const work = new Export(world, await FORMATS[name](), { ...settings, units, up }, workshop);
  const bytes = await writeTogether(work.contents(plan, output)).finally(() =>
    work.painter?.close(),
  );
  const { files, triangles, placements, atlases, warnings } = work;
  const [{ error }, ...levels] = totalsOf(work.levels);
  return {
    output,
    files,
    units,
    up,
    bytes,
    triangles,
    placements,
    error,
    levels,
    atlases,
    onSoftware: work.painter?.isSoftware ?? false,
    settings,
    warnings,
  };
}

function texturesOf({ atlases, onSoftware, settings }: ExportReport): string {
  const texels = atlases.reduce((sum, { width, height }) => sum + width * height, 0);
  const spared = onSoftware && !settings.texelDensity ? ' (sized for a software GPU)' : '';
  return `textures of ${rounded(texels / 1e6)} million texels${spared}`;
}

/** One line. */
export function summaryOf(report: ExportReport): string {
  const { files, triangles, placements, bytes, units, up, error, levels, atlases } = report;
  const names =
    files.length > 2 ? `${files[0]} and ${files.length - 1} more files` : files.join(' and ');
  const facts = [
    counted(triangles, 'triangle'),
    ...(error > 0 ? [`within ${rounded(error)} m of the bake`] : []),
    ...(levels.length > 0 ? [counted(levels.length, 'coarser level')] : []),
    ...(atlases.length > 0 ? [texturesOf(report)] : []),
    counted(placements, 'placement'),
    `${rounded(bytes / 2 ** 20)} MB`,
    `in ${units} with ${up.toUpperCase()} up`,
  ];
  return `wrote ${names}: ${facts.join(', ')}`;
}
