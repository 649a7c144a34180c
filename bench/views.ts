/**
 * `npm run bench:views [-- WORLD --size WxH --frames N --pictures FOLDER]`: the gallery's 32 live screens, two facing
 * mirrors and portal, while the camera and the sculpture move. It fails if the target is missed.
 */
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import type { Viewer } from '../src/renderer/frame/viewer';
import { panned, type Pose } from '../src/shared/geometry/pose';
import {
  type FrameReading,
  nodeOf,
  percentile,
  sumCounters,
} from '../src/shared/protocol/measures';
import { parseSize } from '../src/shared/protocol/picture-size';
import { rounded, table } from '../src/shared/wording';
import { createTarget, machineOf, SIZE, writeTexture } from './frame/flight';
import { servedView } from './frame/served-view';

const TARGET_MS = 12;
const WARMING_WALKS = 2;

/** Frames count as this long however quick they are, so that a quick GPU does not spread the rated work more thinly. */
const SECONDS = 1 / 60;

/** It sees all the screens, the portal, and one mirror in the other. */
const POSE: Pose = { position: [-5, 1.65, -0.9], target: [-1.7, 1.7, -4.7], fov: 70 };

const { values, positionals: only } = parseArgs({
  allowPositionals: true,
  options: {
    size: { type: 'string' },
    frames: { type: 'string', default: '240' },
    quality: { type: 'string', default: 'high' },
    pictures: { type: 'string' },
  },
});
const [size, count] = [parseSize(values.size ?? '') ?? SIZE, Number(values.frames)];

interface Walk {
  readonly frames: readonly FrameReading[];
  /** For each frame: until the next began, by the clock; and until it had been submitted. */
  readonly ms: readonly number[];
  readonly cpuMs: readonly number[];
}

interface Gallery {
  screens: Record<string, object>;
  cameras: Record<string, object>;
}

/** The dearest that 32 screens can be. */
function withOwnCameras(gallery: Gallery): Gallery {
  const walls = Object.keys(gallery.screens).filter((name) => name.startsWith('wall'));
  for (const [i, name] of walls.entries()) {
    gallery.screens[name] = {
      ...gallery.screens[name],
      type: 'camera',
      camera: name,
      pane: undefined,
    };
    const position = [0.6, 1 + i / 16, -1.2 + i / 24];
    gallery.cameras[name] = {
      position,
      target: [0.6, 1.3, -2.4],
      move: { type: 'orbit', seconds: 8 + i },
    };
  }
  return gallery;
}

/** As in a window, the next frame is encoded while the GPU draws the last. */
async function walk(viewer: Viewer, target: GPUTexture, timing: boolean): Promise<Walk> {
  const drawn: Promise<FrameReading>[] = [];
  const [ms, cpuMs]: number[][] = [[], []];
  for (let i = 0; i < count; i++) {
    const begun = performance.now();
    const pose = panned(POSE, 0.3 * Math.sin(i / 20), 0, 0.3 * Math.cos(i / 20));
    viewer.change({ pose, timing, preview: { time: i * SECONDS } });
    drawn.push(viewer.draw(target, SECONDS));
    cpuMs.push(performance.now() - begun);
    await drawn.at(-2);
    ms.push(performance.now() - begun);
  }
  return { frames: await Promise.all(drawn), ms, cpuMs };
}

/** Without the gaps in which it waits for the next view's commands. */
function busyMsOf({ passes }: FrameReading): number {
  return passes.reduce((sum, { span = [0, 0] }) => sum + span[1] - span[0], 0);
}

const meanOf = (frames: readonly FrameReading[], of: (frame: FrameReading) => number): number =>
  frames.reduce((sum, frame) => sum + of(frame), 0) / frames.length;

/** By the outermost kind of view, in the mean. */
function msByKind(frames: readonly FrameReading[]): string {
  const sums = new Map<string, number>();
  for (const pass of frames.flatMap(({ passes }) => passes)) {
    const [[kind], [start, end] = [0, 0]] = [nodeOf(pass).split(':'), pass.span];
    sums.set(kind, (sums.get(kind) ?? 0) + (end - start) / frames.length);
  }
  return [...sums].map(([kind, ms]) => `${kind} ${rounded(ms)}`).join(', ');
}

const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
cpSync('resources/worlds', folder, { recursive: true });
const path = join(folder, 'gallery.world.json');
const sample = readFileSync(path, 'utf8');
const WORLDS = {
  gallery: sample,
  '32 cameras': JSON.stringify(withOwnCameras(JSON.parse(sample) as Gallery)),
};

const [rows, lines, misses]: [(string | number)[][], string[], string[]] = [[], [], []];
for (const [name, text] of Object.entries(WORLDS)) {
  if (only.length > 0 && !only.includes(name)) continue;
  writeFileSync(path, text);
  const served = await servedView(path, size);
  const { viewer } = served;
  if (rows.length === 0) console.log(machineOf(viewer.device));
  viewer.change({ pose: POSE });
  await served.run(
    `world.wait bakes; view.grid off; world.quality ${values.quality}; world.render-scale 1; world.wait gi`,
  );
  const target = createTarget(viewer.device, size);
  for (let i = 0; i < WARMING_WALKS; i++) await walk(viewer, target, false);
  const { frames: untimed, ms, cpuMs } = await walk(viewer, target, false);
  const { frames: timed } = await walk(viewer, target, true);
  const { views } = await viewer.viewsFacts();
  const drawn = ({ passes }: FrameReading): number =>
    passes.filter(({ label }) => label.endsWith('/shade')).length;
  const [gpuMs, frameMs] = [meanOf(timed, busyMsOf), percentile(ms, 0.5)];
  const figures = [
    meanOf(untimed, drawn),
    meanOf(untimed, ({ passes }) => sumCounters(passes).dispatches),
    meanOf(untimed, ({ passes }) => sumCounters(passes)['triangles.drawn']),
    gpuMs,
    percentile(cpuMs, 0.5),
    frameMs,
    views.reduce((sum, { bytes }) => sum + bytes / 2 ** 20, 0),
  ];
  rows.push([name, ...figures.map((figure) => rounded(figure))]);
  lines.push(`${name}, ms: ${msByKind(timed)}`);
  const isSeen = (pattern: RegExp): boolean =>
    views.some((view) => view.isSeen && pattern.test(view.name));
  if (!isSeen(/^portal:/) || !isSeen(/^mirror:east>mirror:west/))
    misses.push(`the portal and both mirrors in ${name}`);
  if (name === 'gallery' && !(gpuMs <= TARGET_MS)) misses.push(`${TARGET_MS} ms on the GPU`);
  if (name === 'gallery' && frameMs > TARGET_MS) misses.push(`${TARGET_MS} ms by the clock`);
  if (values.pictures)
    await writeTexture(
      join(values.pictures, `${name.replace(' ', '-')}.png`),
      viewer.device,
      target,
    );
  served.close();
}
rmSync(folder, { recursive: true });

const headings = [
  'world',
  'views a frame',
  'dispatches',
  'triangles',
  'GPU ms',
  'CPU ms',
  'frame ms',
  'MB',
];
const verdict = misses.length > 0 ? `MISSED: ${misses.join('; ')}` : 'every target holds';
console.log([table(headings, rows), lines.join('\n'), verdict].join('\n\n'));
process.exit(misses.length > 0 ? 1 : 0);
