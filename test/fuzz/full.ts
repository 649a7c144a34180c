/** `npm run fuzz [TARGET…]`. `KILN_FUZZ_INPUTS` gives the count, and `KILN_FUZZ_FIRST` the first seed. */
import { openFuzzer } from './harness';
import { PARSERS } from './names';

const inputs = Number(process.env.KILN_FUZZ_INPUTS ?? 100_000);
const first = Number(process.env.KILN_FUZZ_FIRST ?? 0);
const asked = process.argv.slice(2);
const { fuzz, close } = await openFuzzer();
for (const name of asked.length > 0 ? asked : PARSERS) {
  const { findings, ...figures } = await fuzz(name, inputs, { first });
  const shown = Object.entries(figures).map(([key, value]) => `${key} ${Math.round(value)}`);
  console.log(`${name}: ${shown.join(', ')}, findings ${findings.length}`);
  // One for each place in the code.
  const placeOf = ({ cause }) => /^\s+at .*/m.exec(cause)?.[0] ?? cause.slice(0, 40);
  const kinds = new Map(findings.toReversed().map((finding) => [placeOf(finding), finding]));
  for (const { number, cause } of [...kinds.values()].slice(0, 20))
    console.log(`  seed ${number}: ${cause.split('\n').slice(0, 8).join('\n')}`);
  if (findings.length > 0) process.exitCode = 1;
}
close();
