/** The commands and their flags. Each one's code loads only when it runs, which keeps starts quick. */
import { Command, Option } from 'commander';

import { version } from '../../package.json';
import { LIMITS } from '../shared/limits';
import { DEFAULT_MIN_WALL } from '../shared/protocol/audit';
import { CULL_MODES, MOST_PATHS, VIEW_NAMES } from '../shared/protocol/messages';
import { withExportFlags } from './export-flags';
import {
  cells,
  choice,
  length,
  seconds,
  wholeNumber,
  withAllowFlag,
  withBakeFlags,
  withJsonFlag,
  withQualityFlag,
  withViewFlags,
} from './flags';

type Action<Args extends unknown[]> = (...args: Args) => Promise<void>;

function lazily<Args extends unknown[]>(
  load: () => Promise<{ default: Action<Args> }>,
): Action<Args> {
  return async (...args) => (await load()).default(...args);
}

export function createProgram(): Command {
  const program = new Command('kiln')
    .description('Sculpt worlds from signed-distance shapes, and export watertight meshes.')
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for the usage)')
    .helpCommand(true)
    .exitOverride();
  const command = (usage: string, description: string): Command =>
    withJsonFlag(program.command(usage).description(description));

  withBakeFlags(
    withQualityFlag(
      command('serve [world]', 'serve the editor on loopback, and print its address'),
    ),
  )
    .option('--port <n>', '0 picks a free one', wholeNumber(0, 65535), 0)
    .action(lazily(() => import('./commands/serve')));

  withAllowFlag(
    command('check <world>', 'validate a world and its files without baking it'),
  ).action(lazily(() => import('./commands/check')));

  withBakeFlags(command('bake <world>', 'bake every placed creation, and report the cost')).action(
    lazily(() => import('./commands/bake')),
  );

  withExportFlags(
    withBakeFlags(command('export <world>', 'write the world as a mesh file')),
  ).action(lazily(() => import('./commands/export')));

  withBakeFlags(withViewFlags(command('render <world>', 'write a settled still, or a film')))
    .requiredOption('-o, --output <file>', 'a .png')
    .addOption(choice('--view <name>', 'a debug view', VIEW_NAMES))
    .option('--no-indirect', 'leave out bounced light, which is slow without a GPU')
    .addOption(
      new Option(
        '--reference',
        'trace paths of light: slower, and right in every detail',
      ).conflicts('indirect'),
    )
    .option(
      '--paths <n>',
      'for each pixel of that (default: by the quality)',
      wholeNumber(1, MOST_PATHS),
    )
    .option(
      '--frames <n>',
      "numbered pictures of the camera's whole way, or of a turn about its target",
      wholeNumber(1, LIMITS.filmFrames),
    )
    .option(
      '--seconds <s>',
      "of the world's time that those span, or else the time of the still",
      seconds,
    )
    .action(lazily(() => import('./commands/render')));

  withBakeFlags(withViewFlags(command('run <world>', 'run console commands with no window')))
    .addOption(
      new Option('-c, --commands <text>', 'separated by ";" (try "help")').conflicts('script'),
    )
    .option('--script <file>', 'read the commands from a file')
    .action(lazily(() => import('./commands/run')));

  withAllowFlag(
    command('query <world>', "print the fixed-point evaluator's distance at some points"),
  )
    .requiredOption('--points <file>', 'a JSON list of [x, y, z]')
    .action(lazily(() => import('./commands/query')));

  command('schema', "print the world file's JSON Schema").action(
    lazily(() => import('./commands/schema')),
  );

  command('ctl [words...]', 'run a console command in the editor that is running')
    .option('-c, --commands <text>', 'several, separated by ";"')
    .option('--script <file>', 'read the commands from a file')
    .option('--editor <id or world>', 'which editor, if several are running')
    .option('--list', "print each editor's process id and world")
    .action(lazily(() => import('./commands/ctl')));

  withBakeFlags(withViewFlags(program.command('mcp [world]'), 640, 360))
    .description('serve an agent by the Model Context Protocol, on standard input and output')
    .action(lazily(() => import('./commands/mcp')));

  const mesh = program
    .command('mesh')
    .description('look into baked meshes, and into what bakes them');
  withBakeFlags(withJsonFlag(mesh.command('audit <world>')))
    .description('hold the baked meshes against their fields, and fail if one has an error')
    .option('--creation <name>', 'this creation alone, in its own frame')
    .option(
      '--tolerance <length>',
      'fail if mesh and field are farther apart (default: warn beyond a cell)',
      length,
    )
    .option('--print', 'also fail on thin walls, loose islands and sealed voids')
    .option(
      '--min-wall <length>',
      `the thinnest wall to print; implies --print (default: ${1000 * DEFAULT_MIN_WALL}mm)`,
      length,
    )
    .option('--strict', 'fail on warnings too')
    .action(lazily(() => import('./commands/mesh-audit')));
  withJsonFlag(mesh.command('identity'))
    .description("print the bake's identity, by which stored meshes are keyed")
    .option('--against <folder>', 'say how another build of Kiln differs from this one')
    .action(lazily(() => import('./commands/mesh-identity')));

  const counters = program
    .command('counters')
    .description("count a frame's work on the GPU, or compare two such reports");
  withBakeFlags(withViewFlags(withJsonFlag(counters.command('of <world>', { isDefault: true }))))
    .description('count the work of one whole frame ("of" may be left out)')
    .option('-o, --output <file>', 'also write the report, as JSON')
    .addOption(choice('--cull <mode>', 'default: occlusion', CULL_MODES))
    .option('-c, --commands <text>', 'console commands to run first')
    .action(lazily(() => import('./commands/counters')));
  withJsonFlag(counters.command('compare <before> <after>'))
    .description('list the counts in which two reports differ')
    .option('--check', 'fail if there are any')
    .action(lazily(() => import('./commands/compare-counters')));

  const shaders = program.command('shaders').description("work on the field's generated WGSL");
  withJsonFlag(shaders.command('generate'))
    .description('write the declarations and kernels that follow from this build')
    .option('--check', 'write nothing, and fail naming each file that has drifted')
    .option('--dir <folder>', "default: the checkout's shaders/generated")
    .action(lazily(() => import('./commands/generate-shaders')));
  withJsonFlag(shaders.command('probe'))
    .description('send every word of every instruction through the GPU, and check what comes back')
    .action(lazily(() => import('./commands/probe-shaders')));

  withBakeFlags(
    command('parity <world>', 'bake with both samplers and no store, and compare the results'),
  )
    .option('--creation <name>', 'this creation alone')
    .option('--tolerance <cells>', 'how far apart they may be', cells, 0.01)
    .action(lazily(() => import('./commands/parity')));

  return (
    withBakeFlags(withQualityFlag(program))
      .argument('[world]', 'a .world.json file to open in the editor (default: the sample)')
      // So that a misspelt command is named, which the action does.
      .allowExcessArguments()
      .option('--browser', 'open a Chromium window, and do not try Electron')
      .action(lazily(() => import('./commands/open')))
  );
}
