// npm runs this before it packs Kiln, links it, or installs it from git, and each of those needs a build.
import { spawnSync } from 'node:child_process';
import process from 'node:process';

const { npm_config_global, npm_config_install_links, _PACOTE_NO_PREPARE_: isClone } = process.env;

// npm would link its temporary clone into the global folder, and then delete the clone.
if (isClone && npm_config_global === 'true' && npm_config_install_links !== 'true') {
  process.stderr.write('To install Kiln globally from git, add --install-links to the command.\n');
  process.exit(1);
}

// It also runs after `npm ci`, which is how a build gets its own packages.
if (process.env.npm_command !== 'ci') {
  // Those are wanted in this folder, even where the user is installing Kiln somewhere else.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(global|location|install_links|dry_run|json|omit)$/i.test(name),
    ),
  );
  // Standard output is left to npm, which may be printing JSON.
  const stdio = ['ignore', process.stderr, process.stderr];
  process.exit(spawnSync('npm run --silent build', { shell: true, env, stdio }).status ?? 1);
}
