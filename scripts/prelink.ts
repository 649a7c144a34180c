import { resolve } from 'node:path';

import { type Plugin, runnerImport } from 'vite';

const MODULE = 'src/main/shaders/link-all.ts';

/** Its `main` is CommonJS in a package of modules. */
export const REFLECTION_ALIAS = {
  wgsl_reflect: resolve('node_modules/wgsl_reflect/wgsl_reflect.module.js'),
};

/** Links the built-in shaders when the code is built, and not each time that it starts. */
export const prelink: Plugin = {
  name: 'prelink',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(MODULE)) return undefined;
    const { module } = await runnerImport<{ linkAll(): Promise<unknown> }>(id, {
      resolve: { alias: REFLECTION_ALIAS },
    });
    const text = JSON.stringify(await module.linkAll());
    return `export const linkAll = async () => JSON.parse(${JSON.stringify(text)});`;
  },
};
