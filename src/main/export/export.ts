import { extname } from 'node:path';

import type { Transform } from '../../shared/geometry/affine';
import { join, type Solid } from '../../shared/mesh/join';
import { levelsOf } from '../../shared/mesh/levels/hierarchy';
import { simplified } from '../../shared/mesh/levels/watertight';
import { Refusal } from '../../shared/refusal';
import type { Bake } from '../bake/bake';
import { writeBytes } from '../files';
import type { OpenWorld } from '../open-world';
import type { Convention, Format } from './format';
import { glb } from './glb';
import { stl } from './stl';

const FORMATS: readonly Format[] = [glb, stl];

export interface ExportOptions extends Partial<Convention> {
  readonly output: string;
  /** A level of detail. A creation with fewer levels gives its last. */
  readonly lod?: number;
}

export interface ExportReport extends Convention {
  readonly output: string;
  readonly bytes: number;
  readonly triangles: number;
  readonly placements: number;
  readonly warnings: readonly string[];
}

export function formatOf(path: string): Format {
  const format = FORMATS.find(({ extension }) => extension === extname(path).toLowerCase());
  if (format) return format;
  const extensions = FORMATS.map(({ extension }) => extension).join(' or ');
  throw new Refusal(
    `${path}: Kiln writes ${extensions} files, and the name must end in one of those`,
  );
}

function transformFor({ units, up }: Convention): Transform {
  return { ...(units === 'mm' && { scale: 1000 }), ...(up === 'z' && { rotation: [90, 0, 0] }) };
}

/** A view's levels need not be manifold, so an export takes only their size, and simplifies anew. */
async function solidOf(bake: Bake, lod = 0): Promise<Solid> {
  if (lod === 0) return join(bake.chunks);
  await bake.refine();
  const counts = levelsOf(bake.levels.nodes!).map(({ triangles }) => triangles);
  return simplified(join(bake.chunks), counts.length > 1 ? counts.slice(1, lod + 1) : counts);
}

/** @param bakes One for each placed creation, all baked. */
export async function exportWorld(
  world: OpenWorld,
  bakes: ReadonlyMap<string, Bake>,
  options: ExportOptions,
): Promise<ExportReport> {
  const { output } = options;
  const format = formatOf(output);
  if (world.placed.length === 0) {
    throw new Refusal(`${world.path}: the result is empty, as no creation has a visible placement`);
  }
  const convention = {
    units: options.units ?? format.defaults.units,
    up: options.up ?? format.defaults.up,
  };
  const meshes = new Map(
    await Promise.all(
      [...bakes].map(
        async ([name, bake]) =>
          [
            name,
            { solid: await solidOf(bake, options.lod), palette: bake.facts!.palette },
          ] as const,
      ),
    ),
  );
  const { bytes, triangles, distinct } = await format.encode({
    world,
    meshes,
    toFile: transformFor(convention),
  });
  await writeBytes(output, bytes);

  const collapsed =
    `${output}: some triangles are too small for float32 so far from the origin, and collapse. ` +
    'Move their placements nearer to it, or raise "cell".';
  const sizes = { bytes: bytes.length, triangles, placements: world.placed.length };
  return { output, ...convention, ...sizes, warnings: distinct ? [] : [collapsed] };
}
