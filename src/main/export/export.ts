import { extname } from 'node:path';

import type { Transform } from '../../shared/geometry/affine';
import { join } from '../../shared/mesh/join';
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
    [...bakes].map(([name, bake]) => [
      name,
      { solid: join(bake.chunks), palette: bake.facts!.palette },
    ]),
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
