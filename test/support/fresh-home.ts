/** Gives each test a Kiln folder of its own within the run's, so that none finds another's meshes stored. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';

import { beforeEach } from 'vitest';

const run = process.env.KILN_HOME;
const renew = () => void (process.env.KILN_HOME = join(run, randomUUID()));
renew();
beforeEach(renew);
