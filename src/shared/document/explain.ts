/** Puts the schema's objections in words that say what to type. */
import { distance } from 'fastest-levenshtein';
import type { z } from 'zod';

import { counted, quoted, suggestion } from '../wording';
import type { Fault, KeyPath } from './fault';
import { valueAt } from './json';
import { isObject } from './schema-parts';

type Issue = z.core.$ZodIssue;

const KINDS: Readonly<Record<string, string>> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text in quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

/** Unknown keys come first: a misspelt key is the cause of the missing one beside it. */
export function explain(issues: readonly Issue[], document: unknown): Fault[] {
  const faults = issues.flatMap((issue) => faultsOf(issue, [], document));
  const rank = (fault: Fault): number => Number(!fault.cause.startsWith('unknown key'));
  return faults.sort((a, b) => rank(a) - rank(b));
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (isObject(value)) return 'an object';
  return typeof value === 'string' ? quoted(value) : String(value);
}

function faultsOf(issue: Issue, within: KeyPath, document: unknown): Fault[] {
  const path = [...within, ...(issue.path as KeyPath)];
  const value = valueAt(document, path);
  if (issue.code === 'unrecognized_keys') {
    return issue.message.split('\n').map((cause, i) => ({ path: [...path, issue.keys[i]], cause }));
  }
  if (issue.code !== 'invalid_union') return [{ path, cause: causeOf(issue, value) }];

  if (issue.discriminator !== undefined) {
    const names = 'options' in issue ? (issue.options as string[]) : [];
    if (value !== undefined) return [{ path, cause: wrongName(value, names) }];
    return [missingKind(path.slice(0, -1), issue.discriminator, names, document)];
  }
  if (path.at(-1) === 'bake' && isObject(value))
    return issue.errors[0].flatMap((inner) => faultsOf(inner, path, document));
  // The one union of objects is a node's: a shape, or a group.
  if (path.at(-2) !== 'shapes') return [{ path, cause: `${issue.message}, not ${shown(value)}` }];
  if (!isObject(value))
    return [{ path, cause: `must be a shape or a group in { }, not ${shown(value)}` }];
  const meant = issue.errors['shapes' in value && !('shape' in value) ? 1 : 0];
  return meant.flatMap((inner) => faultsOf(inner, path, document));
}

function wrongName(value: unknown, names: readonly string[]): string {
  if (typeof value !== 'string') return `must be one of ${names.join(', ')}, not ${shown(value)}`;
  return `unknown name ${quoted(value)}. ${suggestion(value, names)}`;
}

/** An object lacks the key that says what it is, perhaps because that key is misspelt. */
function missingKind(
  path: KeyPath,
  key: string,
  names: readonly string[],
  document: unknown,
): Fault {
  const object = valueAt(document, path) as Record<string, unknown>;
  const slip = Object.keys(object).find((other) => {
    const held = object[other];
    const namesKind = typeof held === 'string' && names.includes(held.toLowerCase());
    return namesKind || distance(other.toLowerCase(), key) <= key.length / 2.5;
  });
  if (slip === undefined)
    return { path, cause: `needs ${quoted(key)}: one of ${names.join(', ')}` };
  const right = Array.isArray(object[slip]) ? `${key}s` : key;
  return {
    path: [...path, slip],
    cause: `unknown key ${quoted(slip)}. Did you mean ${quoted(right)}?`,
  };
}

function causeOf(issue: Issue, value: unknown): string {
  if (value === undefined) return 'is required, but missing';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${KINDS[issue.expected] ?? issue.expected}, not ${shown(value)}`;
    case 'invalid_value':
      if (typeof issue.values[0] === 'string') return wrongName(value, issue.values as string[]);
      return `must be ${issue.values.join(' or ')}, not ${shown(value)}`;
    case 'too_small':
      return outOfRange(issue.inclusive === false ? 'more than' : 'at least', issue.minimum, value);
    case 'too_big':
      return outOfRange('at most', issue.maximum, value);
    default:
      return issue.message;
  }
}

function outOfRange(relation: string, limit: number | bigint, value: unknown): string {
  if (!Array.isArray(value)) return `must be ${relation} ${limit}, not ${shown(value)}`;
  return `must have ${relation} ${counted(Number(limit), 'item')}, not ${value.length}`;
}
