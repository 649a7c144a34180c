/** A module hook for Node. A worker thread runs built code, so a host starts the one in `out/`. */
import { readdirSync } from 'node:fs';
import type { ResolveHook } from 'node:module';
import { basename, resolve as resolvePath } from 'node:path';

export const resolve: ResolveHook = (specifier, context, next) => {
  if (!specifier.endsWith('?modulePath')) return next(specifier, context);
  const stem = basename(specifier, '?modulePath');
  const name = readdirSync('out/main').find((file) => file.startsWith(`${stem}-`))!;
  const source = `export default ${JSON.stringify(resolvePath('out/main', name))};`;
  return { url: `data:text/javascript,${encodeURIComponent(source)}`, shortCircuit: true };
};
