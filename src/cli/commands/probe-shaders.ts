import { counted } from '../../shared/wording';
import { dawnHolder } from '../dawn-holder';
import { probeEncoding } from '../shaders/probe';
import { answer, type Printing } from '../terminal';

export default async function probe(options: Printing): Promise<void> {
  const holder = dawnHolder();
  const report = await probeEncoding(holder).finally(() => holder.closeSampler());
  const { adapter, instructions, words, faults } = report;
  const verdict = faults.length > 0 ? counted(faults.length, 'fault') : 'all came back as packed';
  const summary = `${counted(words, 'word')} of ${counted(instructions, 'instruction')} on ${adapter}: ${verdict}`;
  answer(options, [...faults, summary].join('\n'), report);
  if (faults.length > 0) process.exitCode = 1;
}
