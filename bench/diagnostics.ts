/** `npm run bench:diagnostics [WORLD]`: what the triangle hierarchy and a diagnosis cost, in the processor's time. */
import { register } from 'node:module';

import { Diagnostician } from '../src/shared/diagnostics/diagnostician';
import { perAxis, subtract, type Vector } from '../src/shared/geometry/vector';
import { PlacedSolid } from '../src/shared/mesh/trace/placed-solid';
import { SolidTree } from '../src/shared/mesh/trace/solid-tree';
import { WorldTree } from '../src/shared/mesh/trace/world-tree';
import { rounded, table } from '../src/shared/wording';
import { finished, type Work } from '../src/shared/work';
import { uniformFrom } from './worlds';

const QUERIES = 20_000;

register('./built-worker.ts', import.meta.url);
const { Host } = await import('../src/main/host');
const { filesDigested } = await import('../src/main/assets/digestion');
const { selectionOf } = await import('../src/main/diagnostics/selection');

const host = await Host.open(process.argv[2] ?? 'resources/worlds/pottery-yard.world.json', {});
await host.bakery.settled();
await filesDigested(host.world.document);
const rows: [string, number, number | string][] = [];

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The clock is read only after a step that may have been the longest, since reading it is slow. */
function timed<Result>(name: string, work: Work<Result>): Result {
  const start = cpuMs();
  let [longest, read, readAt] = [0, start, performance.now()];
  for (;;) {
    const step = work.next();
    if (performance.now() - readAt > 1) {
      const now = cpuMs();
      [longest, read, readAt] = [Math.max(longest, now - read), now, performance.now()];
    }
    if (!step.done) continue;
    rows.push([name, rounded(cpuMs() - start), rounded(longest, 2)]);
    return step.value;
  }
}

function* hierarchy(): Work<WorldTree> {
  const solids: PlacedSolid[] = [];
  for (const { id: placement, entry, toWorld: frame } of host.world.placed) {
    for (const { group, bake } of host.bakery.bakes.creations.get(entry.creation)!)
      solids.push(
        new PlacedSolid(yield* SolidTree.of(bake.chunks), {
          placement,
          group,
          cell: bake.cell,
          frame,
        }),
      );
  }
  return yield* WorldTree.of(solids);
}

const tree = timed('build the hierarchy', hierarchy());
const between = uniformFrom(1);
const points = Array.from({ length: QUERIES + 1 }, (_, i): Vector => {
  const { min, max } = tree.solids[i % tree.solids.length].bounds;
  return perAxis((axis) => between(min[axis] - 0.5, max[axis] + 0.5));
});
const ASKED: Record<string, (i: number) => unknown> = {
  'nearest surfaces': (i) => tree.nearest(points[i]),
  rays: (i) => tree.firstHit({ origin: points[i], direction: subtract(points[i + 1], points[i]) }),
};
for (const [name, ask] of Object.entries(ASKED)) {
  const start = cpuMs();
  for (let i = 0; i < QUERIES; i++) ask(i);
  rows.push([`1,000 ${name}`, rounded(((cpuMs() - start) * 1000) / QUERIES), '']);
}

const diagnostician = new Diagnostician();
const request = { view: 'colliders', around: [0, 0, 0], isolated: [], hiddenGroups: [] } as const;
const diagnose = (name: string): unknown => {
  const selection = finished(selectionOf(host.world, host.bakery.bakes, new Set(), request));
  return timed(
    name,
    diagnostician.diagnose('colliders', selection, { posed: new Map(), played: undefined }),
  ).report.coverage;
};
console.log(JSON.stringify(diagnose('first diagnosis')));
const { runCommands } = await import('../src/main/commands/run');
const [{ id, toWorld }] = host.world.placed.slice(-1);
const moved = JSON.stringify(perAxis((i) => toWorld.origin[i] + 0.1));
await runCommands(`world.set ${id} position ${moved}`, {
  host,
  strict: true,
  link: () => Promise.reject(new Error('no view')),
});
diagnose('again, after a move');

const triangles = host.bakery.bakes.parts.reduce((sum, { bake }) => sum + bake.triangles, 0);
console.log(`${tree.solids.length} placed solids, over ${triangles} triangles of their own`);
console.log(table(['work', 'ms', 'longest step'], rows));
await host.close('discard');
