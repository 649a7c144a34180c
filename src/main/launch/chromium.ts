/** Finds a Chromium on this machine, for the editor's window and for the SwiftShader beside it. */
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

import which from 'which';

import { installedElectron } from './electron-binary';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
];

const APPLICATIONS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  join(process.env.PROGRAMFILES ?? '', 'Google/Chrome/Application/chrome.exe'),
  join(process.env['PROGRAMFILES(X86)'] ?? '', 'Microsoft/Edge/Application/msedge.exe'),
];

/** Where packages keep the binary when the command on the PATH is only a script. */
const LIBRARY_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/snap/chromium/current/usr/lib/chromium-browser',
];

export const SWIFTSHADER_MANIFEST = 'vk_swiftshader_icd.json';

export const SOFTWARE_GPU_FLAGS = [
  // Without any of these five, SwiftShader gives an adapter and then a lost device and a blank canvas.
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  // The CPU paints a page more quickly by itself than by playing a GPU.
  '--disable-gpu-rasterization',
];

/** For the Linux GPUs that Chromium does not allow by default. */
const LINUX_GPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--use-angle=vulkan',
  '--enable-features=Vulkan,VulkanFromANGLE',
];

/** What Chromium or Electron needs for WebGPU on this machine. */
export function webGpuFlags(): string[] {
  if (process.platform !== 'linux') return [];
  return ['/dev/dri', '/dev/nvidiactl'].some(existsSync) ? LINUX_GPU_FLAGS : SOFTWARE_GPU_FLAGS;
}

function entriesOf(folder: string, prefix: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.startsWith(prefix)).map((name) => join(folder, name));
}

/** The builds that `playwright install chromium` leaves on Linux. */
function downloaded(): string[] {
  const cache = process.env.PLAYWRIGHT_BROWSERS_PATH ?? join(homedir(), '.cache/ms-playwright');
  const builds = entriesOf(cache, 'chromium-').flatMap((build) => entriesOf(build, 'chrome-linux'));
  return builds.map((folder) => join(folder, 'chrome'));
}

function browsers(): string[] {
  const { KILN_CHROMIUM } = process.env;
  const commands = KILN_CHROMIUM
    ? [KILN_CHROMIUM]
    : [...COMMANDS, ...APPLICATIONS, ...downloaded()];
  return commands.flatMap((command) => which.sync(command, { nothrow: true }) ?? []);
}

/** `KILN_CHROMIUM` names one, and then no other is tried. */
export function findChromium(): string | undefined {
  return browsers()[0];
}

/** A folder with SwiftShader and a Vulkan loader. `KILN_SWIFTSHADER` names one, and then no other is tried. */
export function findSwiftShader(): string | undefined {
  const { KILN_SWIFTSHADER } = process.env;
  const folders = KILN_SWIFTSHADER
    ? [KILN_SWIFTSHADER]
    : [
        ...browsers().map((browser) => dirname(realpathSync(browser))),
        ...LIBRARY_FOLDERS,
        ...[installedElectron() ?? []].flat().map((binary) => dirname(binary)),
      ];
  return folders.find((folder) => existsSync(join(folder, SWIFTSHADER_MANIFEST)));
}
