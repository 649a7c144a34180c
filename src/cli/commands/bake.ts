import type { BakeOptions } from '../../main/bake/bakery';
import { vertexCount } from '../../shared/mesh/chunk';
import { counted, rounded } from '../../shared/wording';
import { bakeWorld } from '../bake-world';
import { answer, type Printing } from '../terminal';

export default async function bake(path: string, options: BakeOptions & Printing): Promise<void> {
  const { bakes, warnings, threads, contourMs } = await bakeWorld(path, options);
  const distinct = [...new Set(bakes.values())];
  const chunks = distinct.flatMap((each) => each.landed);
  const report = {
    contourMs,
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
    warnings: warnings.map((warning) => warning.message),
  };
  const text =
    `baked ${counted(bakes.size, 'creation')}: ${counted(report.triangles, 'triangle')} in ` +
    `${counted(chunks.length, 'chunk')}, ${rounded(contourMs / 1000)} s on ${counted(threads, 'thread')}`;
  answer(options, text, report);
}
