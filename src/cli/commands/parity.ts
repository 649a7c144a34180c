import { DEFAULT_THREADS } from '../../main/bake/bakery';
import { partsToBake } from '../../main/bake/parts';
import { BakePool } from '../../main/bake/pool';
import { aboutCreation, creationsToBake, openWorld, withOnly } from '../../main/open-world';
import { type Parity, parityOf } from '../../main/sampler/parity';
import { inTurns } from '../../main/store/shelf';
import { aboutDivision, isUnbaked } from '../../shared/document/bake-groups';
import { Refusal } from '../../shared/refusal';
import { quoted, rounded, table } from '../../shared/wording';
import { samplingOnDawn } from '../dawn-holder';
import { answer, type Printing, showProgress } from '../terminal';

type Options = Printing & { cell?: number; threads?: number; creation?: string; tolerance: number };

type Row = Parity & { name: string; cell: number };

function tableOf(rows: readonly Row[]): string {
  return table(
    ['creation', 'samples', 'same bits', 'worst', 'triangles', "GPU's", 'strays', 'open edges'],
    rows.map(({ name, samples, mesh }) => [
      quoted(name).slice(1, -1),
      samples.count,
      `${rounded((100 * samples.identical) / (samples.inBand || 1))}%`,
      `${samples.worst.cells.toExponential(1)} cells`,
      ...[mesh.cpuTriangles, mesh.gpuTriangles, mesh.strays, mesh.openEdges],
    ]),
  );
}

export default async function parity(path: string, options: Options): Promise<void> {
  const { cell, tolerance, threads = DEFAULT_THREADS } = options;
  const whole = await openWorld(path, options);
  const world = options.creation === undefined ? whole : withOnly(whole, options.creation);
  const parts = partsToBake(creationsToBake(world, cell), cell).filter(
    ({ solid }) => !isUnbaked(solid),
  );
  if (parts.length === 0)
    throw new Refusal(`${path}: there is nothing to compare, as no placed creation has a field`);
  const sampling = await samplingOnDawn(() => undefined);
  const { adapter, current: sampler } = sampling;
  const pool = new BakePool(threads);
  const progress = { done: 0, total: 0 };
  const onChunks = (found: number, done: number): void => {
    progress.total += found;
    progress.done += done;
    showProgress(progress);
  };
  const about = (part: (typeof parts)[number], text: string): string =>
    aboutCreation(world, part.creation, aboutDivision(part, text));
  const rows = await inTurns(parts, async (part): Promise<Row> => {
    try {
      const found = await parityOf(part.solid, { pool, sampler, tolerance, onChunks });
      return { name: part.key, cell: part.solid.cell, ...found };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(about(part, sampling.failure ?? error.message));
    }
  }).finally(() => sampling.close());

  const faults = rows.flatMap((row, i) => row.faults.map((fault) => about(parts[i], fault)));
  const agrees = faults.length === 0;
  const verdict = `the CPU and ${adapter} ${agrees ? 'agree' : 'do not agree'} within ${tolerance} cells`;
  answer(options, [tableOf(rows), ...faults, verdict].join('\n'), {
    agrees,
    adapter,
    tolerance,
    creations: rows,
  });
  if (!agrees) process.exitCode = 1;
}
