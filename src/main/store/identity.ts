/**
 * The bake's identity: a digest of all the built code that bakes or stores, with its kernels and
 * libraries. It is found by following every file that the bake's entries name, lazy chunks included,
 * so nothing has to be listed. The bundler marks where each module begins, which divides it into parts.
 */
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

import { workerPath } from '../bake/start-worker';
import { hashOf } from './shelf';

export interface Identity {
  readonly digest: string;
  /** The digest of each source file, package or asset, by its name. */
  readonly modules: Readonly<Record<string, string>>;
}

/** A source folder, a package or an asset in which two identities differ. */
export interface Difference {
  readonly part: string;
  readonly changed: string[];
  readonly added: string[];
  readonly removed: string[];
}

const BUILD_FOLDER = dirname(workerPath);

/** The host's side of a bake, and a thread's. */
const ENTRY = /^(bakery|worker-[\w-]+)\.js$/;
const NAMED_FILE = /["'`](?:\.\/)?([\w.-]+\.\w+)["'`]/g;
const MODULE_START = /^\/\/!? ((?:src|shaders|\S*node_modules)\/\S+)$/m;
const EXPORTS = '\nexport {';

/** The lines by which the bundler joins chunks, and all of a build that has no marks. */
const BETWEEN_MODULES = 'bundle';

function withoutHash(file: string): string {
  return file.replace(/-[\w-]{8}(?=\.\w+$)/, '');
}

function nameOfModule(path: string): string {
  return /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? path.split('?')[0];
}

export function partOf(module: string): string {
  return /^(src|shaders)\//.test(module) ? dirname(module) : module;
}

/** Nothing if the folder holds no bake. */
export async function identityOf(folder: string): Promise<Identity | undefined> {
  const files = new Set(await readdir(folder).catch(() => []));
  const reached = new Set([...files].filter((file) => ENTRY.test(file)).sort());
  const hashes = new Map<string, string[]>();
  const note = (module: string, content: string | Uint8Array): void => {
    if (!hashes.get(module)?.push(hashOf(content))) hashes.set(module, [hashOf(content)]);
  };
  // A chunk's name holds its hash, and would put its change down to every module that imports it.
  const follow = (quoted: string, file: string): string => {
    if (!files.has(file)) return quoted;
    reached.add(file);
    return withoutHash(file);
  };
  for (const file of reached) {
    const bytes = await readFile(join(folder, file));
    if (!file.endsWith('.js')) {
      note(withoutHash(file), bytes);
      continue;
    }
    const code = bytes.toString('latin1').replace(NAMED_FILE, follow);
    const exports = code.includes(EXPORTS) ? code.lastIndexOf(EXPORTS) : code.length;
    const [imports, ...marked] = code.slice(0, exports).split(MODULE_START);
    note(BETWEEN_MODULES, imports + code.slice(exports));
    for (let i = 0; i < marked.length; i += 2) note(nameOfModule(marked[i]), marked[i + 1]);
  }
  if (reached.size === 0) return undefined;
  const modules = Object.fromEntries(
    [...hashes.keys()].sort().map((name) => [name, hashOf(hashes.get(name)!.sort().join())]),
  );
  return { digest: hashOf(JSON.stringify(modules)), modules };
}

let own: Promise<Identity | undefined> | undefined;

/** Read once, since a new build may replace the files under a running process. */
export async function ownIdentity(): Promise<Identity> {
  return (await (own ??= identityOf(BUILD_FOLDER)))!;
}

export function differences(from: Identity, to: Identity): Difference[] {
  const parts = new Map<string, Difference>();
  for (const module of Object.keys({ ...from.modules, ...to.modules }).sort()) {
    const [before, after] = [from, to].map(({ modules }): string | undefined => modules[module]);
    if (before === after) continue;
    const part = partOf(module);
    if (!parts.has(part)) parts.set(part, { part, changed: [], added: [], removed: [] });
    parts.get(part)![before === undefined ? 'added' : after ? 'changed' : 'removed'].push(module);
  }
  // What joins the modules changes with nearly any of them, and is news only by itself.
  if (parts.size > 1) parts.delete(BETWEEN_MODULES);
  return [...parts.values()];
}
