import { resolve } from 'node:path';

import envPaths from 'env-paths';

/** Where Kiln keeps what belongs to the user and to no one world. It may not exist yet. */
export function homeFolder(): string {
  return resolve(process.env.KILN_HOME || envPaths('kiln', { suffix: '' }).config);
}
