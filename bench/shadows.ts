/** `npm run bench:shadows`: what shadows cost at 1080p on this machine's GPU, for each quality. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { PICTURE_FORMAT } from '../src/renderer/frame/constants';
import type { Viewer } from '../src/renderer/frame/viewer';
import { distanceOf, orbited, panned, type Pose } from '../src/shared/geometry/pose';
import { QUALITIES } from '../src/shared/protocol/features';
import { type FrameReading, percentile } from '../src/shared/protocol/measures';
import { rounded, table } from '../src/shared/wording';
import { city, CITY_CAMERAS } from './frame/city';
import { servedView } from './frame/served-view';

const SIZE = { width: 1920, height: 1080 };
const FRAMES = 200;

/** For each frame: degrees around the target, and the share of the way to it. */
const STEP = { turn: 0.3, forward: 0.004 };

function msOf({ passes }: FrameReading, prefix: string): number {
  return passes.reduce(
    (sum, { label, span }) => sum + (span && label.startsWith(prefix) ? span[1] - span[0] : 0),
    0,
  );
}

async function costsFrom(viewer: Viewer, start: Pose): Promise<number[]> {
  const usage = GPUTextureUsage.STORAGE_BINDING;
  const target = viewer.device.createTexture({ size: SIZE, format: PICTURE_FORMAT, usage });
  viewer.change({ pose: start, timing: true });
  const [cold] = await viewer.measure(1, { cold: true });
  const flown: FrameReading[] = [];
  for (let pose = start; flown.length < FRAMES; flown.push(await viewer.draw(target))) {
    pose = panned(orbited(pose, STEP.turn, 0), 0, 0, STEP.forward * distanceOf(start));
    viewer.change({ pose });
  }
  target.destroy();
  const [lookups, maps] = ['view/shadows/', 'shadow/'].map((prefix) =>
    flown.map((frame) => msOf(frame, prefix)),
  );
  return [
    percentile(lookups, 0.5),
    maps.reduce((sum, ms) => sum + ms) / FRAMES,
    Math.max(...maps),
    msOf(cold, 'shadow/'),
    viewer.featureFacts('shadows').bytes / 1e6,
  ];
}

const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
const cityFile = join(folder, 'city.world.json');
writeFileSync(cityFile, JSON.stringify(city(100_000)));
const rows: (string | number)[][] = [];
for (const world of ['resources/worlds/pottery-yard.world.json', cityFile]) {
  const served = await servedView(world, SIZE);
  await served.run('world.indirect off; world.wait bakes');
  const cameras: Record<string, Pose> =
    world === cityFile ? CITY_CAMERAS : { sample: served.viewer.state().pose };
  for (const [name, pose] of Object.entries(cameras))
    for (const quality of QUALITIES) {
      served.viewer.change({ quality });
      const costs = await costsFrom(served.viewer, pose);
      rows.push([name, quality, ...costs.map((cost) => rounded(cost, 2))]);
    }
  served.close();
}
rmSync(folder, { recursive: true });
console.log(table(['view', 'quality', 'lookup ms', 'maps: mean', 'worst', 'all', 'MB'], rows));
