/** Gives each test a Kiln folder of its own within the run's, so that none finds another's meshes stored. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';

import { afterAll, beforeEach, vi } from 'vitest';

// This runs again for each file, in a process whose `KILN_HOME` is then an earlier test's.
const run = (process.env.KILN_TEST_HOMES ??= process.env.KILN_HOME);
const renew = () => void (process.env.KILN_HOME = join(run, randomUUID()));
renew();
beforeEach(renew);

// The next file may run in this process.
afterAll(() => void vi.unstubAllGlobals().unstubAllEnvs().useRealTimers());
