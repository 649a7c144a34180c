import { type Command, InvalidArgumentError, Option } from 'commander';

import {
  DEFAULT_TEXTURE_SIZE,
  GREATEST_TEXEL_DENSITY,
  MOST_EXPORTED_LEVELS,
  PRESETS,
  TEXTURE_SIZES,
  UNITS,
  UP_AXES,
  UV_USES,
} from '../shared/document/export-schema';
import { LIMITS } from '../shared/limits';
import { MOST_LEVELS } from '../shared/protocol/messages';
import { choice, length, wholeNumber } from './flags';

/** Digits are an id, and anything else is a name. */
function selected(text: string, earlier: readonly (number | string)[] = []): (number | string)[] {
  return earlier.concat(/^\d+(,\d+)*$/.test(text) ? text.split(',').map(Number) : text);
}

function texelDensity(text: string): number {
  const density = text.trim() === '' ? NaN : Number(text);
  if (density >= 0 && density <= GREATEST_TEXEL_DENSITY) return density;
  throw new InvalidArgumentError(
    `It must be texels to the metre, up to ${GREATEST_TEXEL_DENSITY}, such as 512.`,
  );
}

function textureSize(text: string): number {
  if (TEXTURE_SIZES.some((size) => String(size) === text)) return Number(text);
  throw new InvalidArgumentError(`It must be one of ${TEXTURE_SIZES.join(', ')}.`);
}

/** With its opposite. With neither, the world's setting holds. */
function either(command: Command, name: string, description: string, opposite: string): void {
  command.option(`--${name}`, description).option(`--no-${name}`, opposite);
}

export function withExportFlags(command: Command): Command {
  command
    .requiredOption('-o, --output <file>', 'a .glb, .obj, .ply, .stl or .3mf')
    .addOption(choice('--units <unit>', 'default: mm for STL and 3MF, and otherwise m', UNITS))
    .addOption(choice('--up <axis>', 'default: z for STL and 3MF, and otherwise y', UP_AXES))
    .option('--creation <name>', 'this creation alone, in its own frame')
    .addOption(
      new Option('--select <id or name>', 'these placements and their children; may be repeated')
        .argParser(selected)
        .conflicts('creation'),
    );
  either(command, 'each', 'a file for each creation, named FILE-CREATION', 'one file');
  either(command, 'fuse', 'bake overlapping placements into one solid', 'keep them apart');
  command
    .option('--error <length>', 'simplify, and stray no farther than this, such as 0.2mm', length)
    .option('--triangles <n>', 'simplify to this many', wholeNumber(4, LIMITS.triangles))
    .addOption(
      new Option('--lod <n>', 'a coarser level of detail, as world.detail shows it; 0 is full')
        .argParser(wholeNumber(0, MOST_LEVELS))
        .conflicts(['error', 'triangles']),
    )
    .addOption(
      new Option('--raw', 'the lattice as it is baked, with flat faces unmerged').conflicts([
        'error',
        'triangles',
        'lod',
      ]),
    )
    .option('--levels <n>', 'GLB: add coarser levels', wholeNumber(0, MOST_EXPORTED_LEVELS))
    .addOption(choice('--uvs <use>', 'GLB and OBJ: add texture coordinates', UV_USES));
  either(
    command,
    'textures',
    'GLB: bake images, patterns and shaders (default)',
    'plain materials, with no GPU',
  );
  command
    .option(
      '--texel-density <n>',
      'GLB: texels to the metre (default: 0, by the solid)',
      texelDensity,
    )
    .option(
      '--texture-size <n>',
      `GLB: the longest side (default: ${DEFAULT_TEXTURE_SIZE})`,
      textureSize,
    );
  either(command, 'lights', "GLB: with the world's lights (default)", 'without them');
  either(command, 'cameras', "GLB: with the world's cameras (default)", 'without them');
  either(command, 'motion', 'GLB: with animation and skins (default)', 'all at rest');
  command.addOption(
    choice('--preset <engine>', 'GLB: add collision, and scale the lights', PRESETS),
  );
  return command
    .option('--remember', "keep these settings in the world's file, for this format")
    .addOption(
      new Option('--watch', 'export again whenever the world or its files change').conflicts(
        'remember',
      ),
    );
}
