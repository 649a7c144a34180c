/** `npm test`: every check, the quickest first. It stops at the first that fails. */
import { installedElectron } from '../src/main/launch/electron-binary';
import { ensureChromium } from './browser';
import { succeeds } from './shell';

const STEPS = {
  Format: 'prettier --check --log-level warn .',
  Lint: 'eslint --max-warnings 0 .',
  'Import rules': 'depcruise src',
  Types: 'tsc --build',
  'Generated files': 'tsx scripts/generate/index.ts --check',
  Build: 'electron-vite build --logLevel warn',
  Vitest: 'vitest run',
  Playwright: 'playwright test',
};

function passes([name, command]: [string, string]): boolean {
  console.log(`\n── ${name}: ${command}`);
  return succeeds(command);
}

const passed = ensureChromium() && Object.entries(STEPS).every(passes);
if (passed && !installedElectron()) {
  console.log('Not run: the electron project. Its binary is not installed (npx install-electron).');
}
process.exitCode = passed ? 0 : 1;
