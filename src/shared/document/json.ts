/** A document as plain data. Nothing here is ever changed in place. */
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import type { KeyPath } from './fault';
import { isObject } from './schema-parts';

export type JsonObject = Readonly<Record<string, unknown>>;

/** The keys whose text is matched against other text. */
const NAMING_KEYS: ReadonlySet<unknown> = new Set(['id', 'material', 'creation']);

/** One spelling for "ö", which systems type as one code point or as two. */
export function canonicalName(name: string): string {
  return name.normalize('NFC');
}

export function canonicalValue(key: unknown, value: unknown): unknown {
  return typeof value === 'string' && NAMING_KEYS.has(key) ? canonicalName(value) : value;
}

export function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function childOf(value: unknown, key: string | number): unknown {
  if (isList(value)) return typeof key === 'number' ? value[key] : undefined;
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function valueAt(document: unknown, path: KeyPath): unknown {
  return path.reduce(childOf, document);
}

/** The order of keys counts, as it does in a world file. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a) && isList(b))
    return a.length === b.length && a.every((item, i) => sameJson(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return sameJson(keys, Object.keys(b)) && keys.every((key) => sameJson(a[key], b[key]));
}

export function usableKey(key: string): string {
  if (key === '__proto__') throw new Refusal('"__proto__" cannot be a name');
  return canonicalName(key);
}

/** A copy as it would read back from a file, where it stands under `key`. */
export function plainCopy(value: unknown, key?: string | number, depth = 0): unknown {
  if (depth > LIMITS.textNesting)
    throw new Refusal(`brackets are nested more than ${LIMITS.textNesting} deep`);
  if (isList(value)) return Array.from(value, (item, i) => plainCopy(item, i, depth + 1));
  if (isObject(value) && Object.getPrototypeOf(value) === Object.prototype) {
    return Object.fromEntries(
      Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([name, item]) => [usableKey(name), plainCopy(item, name, depth + 1)]),
    );
  }
  if (typeof value === 'number' && Number.isFinite(value)) return value === 0 ? 0 : value;
  if (value === null || typeof value === 'string' || typeof value === 'boolean')
    return canonicalValue(key, value);
  const kind = typeof value === 'number' ? value : `a value of type ${typeof value}`;
  throw new Refusal(`a world file cannot hold ${kind}`);
}
