/**
 * `npm run gallery`: renders the pictures that docs/reference/gallery.md lacks, in one run of Kiln,
 * and removes those that it no longer shows. To retake a picture, delete it.
 */
import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

import sharp from 'sharp';

import { ENTRIES, type Entry, PICTURE_FOLDER } from './gallery/entries';
import { SAMPLE_FILES } from './gallery/sample-files';

/** In pixels. Each is rendered at twice this and shrunk, which smooths its edges. */
const [WIDTH, HEIGHT] = [360, 270];

const STUDIO = {
  kiln: 1,
  materials: {
    clay: { color: '#e08a55', roughness: 0.5 },
    blue: { color: '#5a93c8', roughness: 0.5 },
    floor: { color: '#e6e4e0', specular: 0 },
  },
  creations: {
    example: { cell: 0.0125, shapes: [{ shapes: [], material: 'clay' }] },
    floor: { cell: 0.25, shapes: [{ shape: 'box', size: [1, 1, 1], material: 'floor' }] },
  },
  placements: [
    { id: 1, creation: 'example' },
    { id: 2, creation: 'floor', scale: [24, 0.001, 24] },
  ],
  lights: [
    { type: 'sun', direction: [-0.3, -1, -0.55], illuminance: 60_000, color: '#fff6ea' },
    { type: 'sun', direction: [1, -0.25, -0.1], illuminance: 12_000, color: '#dce8ff' },
  ],
  sky: { type: 'uniform', luminance: 8000 },
  render: { indirect: { enabled: false } },
  cameras: { main: { position: [-3, 3.3, 6], target: [0, -0.05, 0], fov: 20 } },
};

function commandsFor({ shapes, picture }: Entry): string[] {
  return [
    `world.set /creations/example shapes ${JSON.stringify([{ shapes, material: 'clay' }])}`,
    // From above, the floor comes down to the example's lowest point.
    'world.set 2 position [0, 9, 0]',
    'world.align y min 1 2',
    `world.screenshot ${picture}.png`,
  ];
}

async function render(entries: readonly Entry[], folder: string): Promise<void> {
  const files = {
    ...SAMPLE_FILES,
    'studio.world.json': JSON.stringify(STUDIO),
    'commands.txt': entries.flatMap(commandsFor).join('\n'),
  };
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  const flags = ['--script', 'commands.txt', '--size', `${2 * WIDTH}x${2 * HEIGHT}`, '--no-cache'];
  execFileSync(
    process.execPath,
    [resolve('out/main/kiln.js'), 'run', 'studio.world.json', ...flags],
    {
      cwd: folder,
      env: { ...process.env, KILN_HOME: folder },
      stdio: ['ignore', 'ignore', 'inherit'],
    },
  );
  for (const { picture } of entries) {
    const path = join(PICTURE_FOLDER, picture);
    await sharp(join(folder, `${picture}.png`))
      .resize(WIDTH)
      .webp({ quality: 88, smartSubsample: true })
      .toFile(path);
    console.log(`wrote ${path}`);
  }
}

await mkdir(PICTURE_FOLDER, { recursive: true });
const present = await readdir(PICTURE_FOLDER);
const missing = ENTRIES.filter(({ shapes, picture }) => shapes && !present.includes(picture));
const scratch = await mkdtemp(join(tmpdir(), 'kiln-gallery-'));
try {
  if (missing.length > 0) await render(missing, scratch);
} finally {
  await rm(scratch, { recursive: true });
}
const unused = present.filter((name) => !ENTRIES.some(({ picture }) => picture === name));
for (const name of unused) await rm(join(PICTURE_FOLDER, name));
