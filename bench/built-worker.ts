/** A module hook for Node. A worker thread runs built code, so a host starts the one in `out/`. */
import { readdirSync } from 'node:fs';
import type { ResolveHook } from 'node:module';
import { resolve as resolvePath } from 'node:path';

export const resolve: ResolveHook = (specifier, context, next) => {
  if (!specifier.endsWith('?modulePath')) return next(specifier, context);
  const name = readdirSync('out/main').find((file) => file.startsWith('worker-'))!;
  const source = `export default ${JSON.stringify(resolvePath('out/main', name))};`;
  return { url: `data:text/javascript,${encodeURIComponent(source)}`, shortCircuit: true };
};
