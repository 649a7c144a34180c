import { resolve } from 'node:path';

import envPaths from 'env-paths';

/** Where Kiln keeps what belongs to the user and to no one world. It may not exist yet. */
export function homeFolder(): string {
  return resolve(process.env.KILN_HOME || envPaths('kiln', { suffix: '' }).config);
}

/** Where Kiln keeps what it can make again. It may not exist yet. */
export function cacheFolder(): string {
  return process.env.KILN_HOME
    ? resolve(process.env.KILN_HOME, 'cache')
    : envPaths('kiln', { suffix: '' }).cache;
}
