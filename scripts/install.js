// Installs the locked packages unless they are there already. It runs first, so it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import process from 'node:process';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  process.stderr.write(`Kiln needs Node 20.19 or later, and this is ${process.version}.\n`);
  process.exit(1);
}

const packagesIn = (path) =>
  existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
const installed = packagesIn('node_modules/.package-lock.json');
const isCurrent = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) =>
    path === '' || optional || installed[path]?.version === version,
);

if (!isCurrent) {
  process.stderr.write('Installing packages…\n');
  const command = 'npm ci --include=dev --no-audit --no-fund --loglevel=error';
  process.exit(spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1);
}
