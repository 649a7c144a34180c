import type { Plugin } from 'vite';

/** As the transpiler prints them: on one line each. */
const NAMED_IMPORT = /^import \{([^}\n]+)\} from ("\.[^"]*");$/gm;

/**
 * Vitest turns each use of an imported name into a call of a getter, which V8 does not inline, and
 * that makes the tests of meshes and fields much slower. This reads each name once.
 * That means the same, since no imports form a cycle and no test's module assigns to an export.
 */
export const bindImports: Plugin = {
  name: 'bind-imports',
  enforce: 'post',
  transform(code, id) {
    if (id.includes('/node_modules/') || !id.endsWith('.ts')) return undefined;
    const bound = code.replace(
      NAMED_IMPORT,
      (_line, names: string, source: string, at: number) =>
        `import * as module$${at} from ${source}; const {${names.replaceAll(' as ', ': ')}} = module$${at};`,
    );
    // No other line changes, so the source map holds.
    return { code: bound, map: null };
  },
};
