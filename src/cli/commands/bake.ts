import type { BakeOptions } from '../../main/bake/bakery';
import type { Miss } from '../../main/store/miss';
import { vertexCount } from '../../shared/mesh/chunk';
import { levelsOf } from '../../shared/mesh/levels/hierarchy';
import { counted, rounded } from '../../shared/wording';
import { bakeWorld } from '../bake-world';
import { answer, type Printing, sayMiss } from '../terminal';

export default async function bake(path: string, options: BakeOptions & Printing): Promise<void> {
  const misses: Miss[] = [];
  const onMiss = (miss: Miss): void => {
    misses.push(miss);
    sayMiss(miss);
  };
  const { bakes, warnings, threads, sampler, contourMs, save } = await bakeWorld(path, {
    ...options,
    onMiss,
  });
  const distinct = [...new Set(bakes.values())];
  const start = performance.now();
  await Promise.all(distinct.map((each) => each.refine()));
  const levelsMs = performance.now() - start;
  await save();
  const chunks = distinct.flatMap((each) => each.chunks);
  const chunksBaked = distinct.reduce((sum, each) => sum + each.done.chunks, 0);
  const report = {
    contourMs,
    levelsMs,
    totalMs: performance.now(),
    triangles: distinct.reduce((sum, each) => sum + each.triangles, 0),
    vertices: vertexCount(chunks),
    bricks: distinct.reduce((sum, each) => sum + each.work.bricks, 0),
    chunksBaked,
    // From the store, or from another creation with the same content.
    chunksReused:
      [...bakes.values()].reduce((sum, each) => sum + each.chunks.length, 0) - chunksBaked,
    peakRssBytes: 1024 * process.resourceUsage().maxRSS,
    threads,
    sampler,
    // By creation, and for a bake group by `creation/group`.
    levels: Object.fromEntries(
      [...bakes].map(([name, each]) => [name, levelsOf(each.levels.nodes!)]),
    ),
    warnings: warnings.map((warning) => warning.message),
    misses,
  };
  const stored = chunks.length - chunksBaked;
  const groups = bakes.parts.filter(({ group }) => group !== undefined).length;
  const subject =
    counted(bakes.creations.size, 'creation') +
    (groups > 0 ? ` with ${counted(groups, 'bake group')}` : '');
  const text =
    `baked ${subject}: ${counted(report.triangles, 'triangle')} in ` +
    `${counted(chunks.length, 'chunk')}${stored > 0 ? ` (${stored} from the store)` : ''}, ` +
    `${rounded((contourMs + levelsMs) / 1000)} s on ${counted(threads, 'thread')}`;
  answer(options, text, report);
}
