/** Names that the format has and this version cannot bake. They are not misspellings. */
import { quoted } from '../wording';
import type { KeyPath } from './fault';

const SHAPES = ['mesh'];

const UNSUPPORTED = 'is not supported by this version of Kiln';

/** @param path Of the unknown name. */
export function unbuiltShape(path: KeyPath, name: unknown): string | undefined {
  const isUnbuilt =
    path.at(-1) === 'shape' && typeof name === 'string' && SHAPES.includes(name.toLowerCase());
  return isUnbuilt ? `the shape ${quoted(name)} ${UNSUPPORTED}` : undefined;
}
