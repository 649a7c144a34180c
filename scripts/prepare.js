// npm runs this before it packs Kiln, links it, or installs it from git, and each of those needs a build.
import { spawnSync } from 'node:child_process';
import process from 'node:process';

// It also runs after `npm ci`, which is how a build gets its own packages.
if (process.env.npm_command !== 'ci') {
  // Those are wanted in this folder, even where the user is installing Kiln somewhere else.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(global|location|dry_run|json|omit)$/i.test(name),
    ),
  );
  // Standard output is left to npm, which may be printing JSON.
  const stdio = ['ignore', process.stderr, process.stderr];
  process.exit(spawnSync('npm run --silent build', { shell: true, env, stdio }).status ?? 1);
}
