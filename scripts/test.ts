/**
 * `npm test`: every check. The static ones run beside the others, on the time that those leave, since
 * they have no timeout to miss. Once a step has failed, no other is started.
 */
import { installedElectron } from '../src/main/launch/electron-binary';
import { ensureChromium } from './browser';
import { inBackground, inForeground } from './shell';

/** Each list runs in order. */
const STATIC_STEPS: Record<string, string>[] = [
  {
    Format: 'prettier --check --log-level warn .',
    // The native compiler is far quicker. ESLint and the build need the other one's API.
    Types: 'node node_modules/typescript-native/bin/tsc --build',
  },
  {
    'Generated files': 'tsx scripts/generate/index.ts --check',
    'Import rules': 'depcruise src',
    Lint: 'eslint --max-warnings 0 .',
  },
];

const failed: string[] = [];

async function step(name: string, passes: () => Promise<boolean>): Promise<void> {
  if (failed.length > 0) return;
  const start = performance.now();
  const passed = await passes();
  if (!passed) failed.push(name);
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`── ${name} ${passed ? 'passed' : 'FAILED'} after ${seconds} s`);
}

function shownStep(name: string, command: string): Promise<void> {
  return step(name, () => {
    console.log(`── ${name}: ${command}`);
    return inForeground(command);
  });
}

async function checkStatically(steps: Record<string, string>): Promise<void> {
  for (const [name, command] of Object.entries(steps)) {
    await step(name, async () => {
      const { passed, output } = await inBackground(command);
      console.log(`── ${name}: ${command}\n${output}`.trimEnd());
      return passed;
    });
  }
}

async function runTests(): Promise<void> {
  await Promise.all([
    step('Chromium', ensureChromium),
    shownStep('Build', 'electron-vite build --logLevel warn'),
  ]);
  await shownStep('Vitest', 'vitest run');
  await shownStep('Playwright', 'playwright test');
}

await Promise.all([runTests(), ...STATIC_STEPS.map(checkStatically)]);
if (failed.length > 0) console.error(`Failed: ${failed.join(', ')}.`);
else if (!installedElectron())
  console.log('Not run: the electron project. Its binary is not installed (npx install-electron).');
process.exitCode = failed.length > 0 ? 1 : 0;
