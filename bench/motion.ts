/**
 * `npm run bench:motion [FOLDER]`: what bodies and skinned figures cost among the city's placements, at
 * 1080p on this machine's GPU. With a folder, it also writes each case's last frame.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { affineOf } from '../src/shared/geometry/affine';
import { panned, type Pose } from '../src/shared/geometry/pose';
import type { Vector } from '../src/shared/geometry/vector';
import { quaternionOf } from '../src/shared/motion/turns';
import { type FrameReading, gpuMsOf, percentile } from '../src/shared/protocol/measures';
import type { Driven } from '../src/shared/protocol/poses';
import { rounded, table } from '../src/shared/wording';
import { city } from './frame/city';
import { createTarget, machineOf, SIZE, writeTexture } from './frame/flight';
import { servedView } from './frame/served-view';

const COUNTS = { placements: 100_000, bodies: 500, figures: 128, links: 12 };
const FRAMES = { warming: 60, timed: 150 };
const FIRST_ID = { body: 1e6, figure: 2e6 };
const CAMERA: Pose = { position: [0, 3.5, 0], target: [0, 1, -14], fov: 60 };

/** A skin of beads, each on a slot that rides the one below it. */
function serpent(): object {
  const names = Array.from({ length: COUNTS.links }, (_, i) => `link ${i}`);
  const each = (make: (i: number) => unknown): object =>
    Object.fromEntries(names.map((name, i) => [name, make(i)]));
  const sway = (i: number): object[] =>
    Array.from({ length: 9 }, (_, key) => ({
      time: key / 4,
      rotation: [0, 0, 14 * Math.cos((Math.PI * key) / 4 - i / 2)],
    }));
  const beads = names.map((slot, i) => ({
    shape: 'sphere',
    radius: 0.18 - 0.008 * i,
    position: [0, 0.16 * i + 0.15, 0],
    smooth: 0.1,
    slot,
  }));
  return {
    cell: 0.015,
    slots: each((i) => ({ parent: names[i - 1], pivot: [0, 0.16 * i + 0.07, 0] })),
    clips: { sway: { tracks: each(sway) } },
    shapes: [{ skin: { width: 0.12 }, material: 'scales', shapes: beads }],
  };
}

function world(): object {
  const base = city(COUNTS.placements) as { creations: object; placements: object[] };
  const bodies = Array.from({ length: COUNTS.bodies }, (_, i) => ({
    id: FIRST_ID.body + i,
    creation: 'crate',
    motion: {},
  }));
  const crate = {
    shapes: [{ shape: 'box', size: [0.3, 0.3, 0.3], round: 0.04, material: 'wood' }],
  };
  return {
    ...base,
    materials: {
      scales: { color: '#3a9c6b', variation: { pattern: 'cells', size: 0.06 } },
      wood: { color: '#b9823f', variation: { pattern: 'wood' } },
    },
    creations: { ...base.creations, crate, serpent: serpent() },
    placements: [
      ...base.placements,
      ...bodies,
      { id: FIRST_ID.figure - 1, creation: 'serpent', position: [0, 0, 9] },
    ],
  };
}

/** Along the street ahead. */
function placeOf(i: number, height: number): Vector {
  return [0.55 * (i % 4) - 0.8, height, -5 - 0.6 * Math.floor(i / 4)];
}

const bodiesAt = (time: number): Driven[] =>
  Array.from({ length: COUNTS.bodies }, (_, i) => ({
    id: FIRST_ID.body + i,
    epoch: 0,
    position: placeOf(i, 2.4 + 0.3 * Math.sin(3 * time + i)),
    rotation: quaternionOf(affineOf({ rotation: [40 * time + i, 90 * time, 7 * i] })),
  }));

const figuresAt = (time: number): Driven[] =>
  Array.from({ length: COUNTS.figures }, (_, i) => ({
    id: FIRST_ID.figure + i,
    epoch: 0,
    creation: 'serpent',
    position: placeOf(i, 0),
    clip: { name: 'sway', time: time + i / 7 },
  }));

const CASES: Record<string, (time: number) => Driven[] | undefined> = {
  camera: () => undefined,
  bodies: bodiesAt,
  figures: (time) => [...bodiesAt(time), ...figuresAt(time)],
};

const [pictures] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
writeFileSync(join(folder, 'city.world.json'), JSON.stringify(world()));
const served = await servedView(join(folder, 'city.world.json'), SIZE);
await served.run('world.indirect off; world.wait bakes');
const { viewer } = served;
const target = createTarget(viewer.device);
viewer.change({ grid: false, renderScale: 1 });

const rows: (string | number)[][] = [];
for (const [name, drivenAt] of Object.entries(CASES)) {
  const fly = async (
    frames: number,
    timing: boolean,
  ): Promise<{ ms: number; reading: FrameReading }[]> => {
    const flown = [];
    viewer.change({ timing });
    for (let tick = 0; tick < frames; tick++) {
      const [time, pose] = [tick / 60, panned(CAMERA, 0, 0, tick / 200)];
      const [driven, start] = [drivenAt(time), performance.now()];
      if (driven)
        viewer.setPoses({ tick, time, glide: 1 / 60, driven, camera: { pose, epoch: 0 } });
      else viewer.change({ pose });
      const drawn = viewer.draw(target);
      flown.push({ ms: performance.now() - start, reading: await drawn });
    }
    return flown;
  };
  await fly(FRAMES.warming, false);
  const [plain, timed] = [await fly(FRAMES.timed, false), await fly(FRAMES.timed, true)];
  const cpu = plain.map(({ ms }) => ms);
  const figures = [
    percentile(cpu, 0.5),
    percentile(cpu, 0.95),
    percentile(
      timed.map(({ reading }) => gpuMsOf(reading) ?? NaN),
      0.5,
    ),
    percentile(
      plain.map(({ reading }) => reading.uploadedBytes / 1000),
      0.5,
    ),
  ];
  rows.push([name, ...figures.map((figure) => rounded(figure, 3))]);
  if (pictures) await writeTexture(join(pictures, `${name}.png`), viewer.device, target);
}
console.log(machineOf(viewer.device));
console.log(table(['moving', 'CPU ms', '95%', 'GPU ms', 'upload kB'], rows));
served.close();
rmSync(folder, { recursive: true });
