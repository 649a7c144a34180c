/** `npm run soak`. `KILN_SOAK_EDITS` gives the count, and `KILN_SOAK_SEED` other edits. */
import { succeeds } from '../../scripts/shell';

process.env.KILN_SOAK_EDITS ??= '10000';
process.exitCode = succeeds('vitest run test/soak --disable-console-intercept') ? 0 : 1;
