import { readText } from '../../main/files';
import {
  compareCounters,
  type CounterReport,
  counterReportSchema,
  describeDifferences,
} from '../../shared/protocol/counters';
import { Refusal } from '../../shared/refusal';
import { answer, type Printing } from '../terminal';

async function readReport(path: string): Promise<CounterReport> {
  const { data } = counterReportSchema.safeParse(jsonOrNothing(await readText(path)));
  if (!data)
    throw new Refusal(
      `${path}: it is not a report of counters. Write one with "kiln counters WORLD -o FILE"`,
    );
  return data;
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export default async function compare(
  before: string,
  after: string,
  options: Printing & { check?: boolean },
): Promise<void> {
  const differences = compareCounters(await readReport(before), await readReport(after));
  answer(
    options,
    differences.length > 0 ? describeDifferences(differences) : 'every count agrees',
    differences,
  );
  if (options.check && differences.length > 0) process.exitCode = 1;
}
