/** Names that the format has and this version cannot bake. They are not misspellings. */
import { quoted } from '../wording';
import type { KeyPath } from './fault';

const SHAPES = ['mesh'];
const NODE_KEYS = ['edge'];

const UNSUPPORTED = 'is not supported by this version of Kiln';

/** @param path Of the unknown name. */
export function unbuiltShape(path: KeyPath, name: unknown): string | undefined {
  const isUnbuilt =
    path.at(-1) === 'shape' && typeof name === 'string' && SHAPES.includes(name.toLowerCase());
  return isUnbuilt ? `the shape ${quoted(name)} ${UNSUPPORTED}` : undefined;
}

/** @param path Of the object that has the unknown key. */
export function unbuiltKey(path: KeyPath, key: string): string | undefined {
  const isUnbuilt = path.at(-2) === 'shapes' && NODE_KEYS.includes(key);
  return isUnbuilt ? `the key ${quoted(key)} ${UNSUPPORTED}` : undefined;
}
