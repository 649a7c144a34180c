import type { BakeOptions } from '../../main/bake/bakery';
import { vertexCount } from '../../shared/mesh/chunk';
import { levelsOf } from '../../shared/mesh/levels/hierarchy';
import { counted, rounded } from '../../shared/wording';
import { bakeWorld } from '../bake-world';
import { answer, type Printing } from '../terminal';

export default async function bake(path: string, options: BakeOptions & Printing): Promise<void> {
  const { bakes, warnings, threads, contourMs } = await bakeWorld(path, options);
  const distinct = [...new Set(bakes.values())];
  const start = performance.now();
  await Promise.all(distinct.map((each) => each.refine()));
  const levelsMs = performance.now() - start;
  const chunks = distinct.flatMap((each) => each.landed);
  const report = {
    contourMs,
    levelsMs,
    totalMs: performance.now(),
    triangles: distinct.reduce((sum, each) => sum + each.work.triangles, 0),
    vertices: vertexCount(chunks),
    bricks: distinct.reduce((sum, each) => sum + each.work.bricks, 0),
    chunksBaked: chunks.length,
    // Creations with the same content share one bake.
    chunksReused:
      [...bakes.values()].reduce((sum, each) => sum + each.landed.length, 0) - chunks.length,
    peakRssBytes: 1024 * process.resourceUsage().maxRSS,
    threads,
    levels: Object.fromEntries(
      [...bakes].map(([name, each]) => [name, levelsOf(each.levels.nodes!)]),
    ),
    warnings: warnings.map((warning) => warning.message),
  };
  const text =
    `baked ${counted(bakes.size, 'creation')}: ${counted(report.triangles, 'triangle')} in ` +
    `${counted(chunks.length, 'chunk')}, ${rounded((contourMs + levelsMs) / 1000)} s on ${counted(threads, 'thread')}`;
  answer(options, text, report);
}
