import { originOf } from '../../../shared/document/draft';
import { childOf, isContainer, isList, type JsonObject } from '../../../shared/document/json';
import { PART_KINDS } from '../../../shared/document/paths';
import { SECTIONS } from './rows';

/** The keys that place a row, or that a search reads. */
const OUTLINED = ['id', 'name', 'folder', 'parent', 'creation', 'shape', 'type'];

const LISTED = ['shapes', ...Object.keys(PART_KINDS)];

function sameEntry(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  return (
    isContainer(a) &&
    isContainer(b) &&
    originOf(a) === originOf(b) &&
    OUTLINED.every((key) => childOf(a, key) === childOf(b, key)) &&
    LISTED.every((key) => sameEntries(childOf(a, key), childOf(b, key)))
  );
}

function sameEntries(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a) && isList(b))
    return a.length === b.length && a.every((item, i) => sameEntry(item, b[i]));
  if (!isContainer(a) || !isContainer(b)) return false;
  return (
    sameEntries(Object.keys(a), Object.keys(b)) && sameEntries(Object.values(a), Object.values(b))
  );
}

/** Whether two versions of a document have the same rows. It reads only what the edits reached. */
export function sameOutline(a: JsonObject, b: JsonObject): boolean {
  return sameEntry(a.sky, b.sky) && SECTIONS.every((key) => sameEntries(a[key], b[key]));
}
