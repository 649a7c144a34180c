import type { Op } from '../protocol/edits';
import { Refusal } from '../refusal';
import { type KeyPath, shownPointer } from './fault';
import { childOf, isContainer, isList, valueAt } from './json';

type Entries = Record<string, unknown>;

const origins = new WeakMap<object, object>();

/**
 * The same for every version of a list or an object, wherever edits have moved it. By it a node
 * keeps its comments and stays selected.
 */
export function originOf(container: object): object {
  return origins.get(container) ?? container;
}

function refuse(path: KeyPath, cause: string): never {
  throw new Refusal(`${shownPointer(path)}: ${cause}`);
}

/** Keys have no index to splice at, so those from `at` on are put in again after the new one. */
function insertKey(object: Entries, key: string, value: unknown, at: number | undefined): void {
  const later = at === undefined ? [] : Object.entries(object).slice(at);
  for (const [name] of later) delete object[name];
  Object.assign(object, { [key]: value }, Object.fromEntries(later));
}

/**
 * Applies ops to a document without changing it. Only the containers above a change are copied,
 * each once, so all else keeps its identity. After a refusal a draft is of no further use.
 */
export class Draft<Document> {
  readonly ops: Op[] = [];

  private readonly undoing: Op[] = [];
  private readonly copies = new Set<unknown>();

  constructor(public document: Document) {}

  /** The ops that lead back to the first document. */
  get inverse(): Op[] {
    return this.undoing.toReversed();
  }

  apply(ops: readonly Op[]): this {
    for (const op of ops) {
      this.undoing.push(this.perform(op));
      this.ops.push(op);
    }
    return this;
  }

  /** Gives the op that undoes it. */
  private perform(op: Op): Op {
    const { path } = op;
    switch (op.op) {
      case 'set':
        return this.set(path, op.value);
      case 'insert':
        this.put(path, op.value, op.at);
        return { op: 'remove', path };
      case 'remove':
        return { op: 'insert', path, ...this.take(path) };
      case 'move':
        if (typeof path.at(-1) !== 'number' || typeof op.to.at(-1) !== 'number')
          refuse(path, 'only an item of a list can be moved, and only into a list');
        this.put(op.to, this.take(path).value);
        return { op: 'move', path: op.to, to: path };
      case 'rename': {
        const { value, at } = this.take(path);
        const renamed = [...path.slice(0, -1), op.key];
        this.put(renamed, value, op.at ?? at);
        return { op: 'rename', path: renamed, key: String(path.at(-1)), at };
      }
    }
  }

  private set(path: KeyPath, value: unknown): Op {
    const before = valueAt(this.document, path);
    if (before === undefined) return this.perform({ op: 'insert', path, value });
    if (path.length === 0) this.document = value as Document;
    else (this.parentOf(path) as Entries)[path.at(-1)!] = value;
    return { op: 'set', path, value: before };
  }

  private put(path: KeyPath, value: unknown, at?: number): void {
    const parent = this.parentOf(path);
    const key = path.at(-1)!;
    if (Array.isArray(parent)) {
      if (typeof key !== 'number' || key > parent.length)
        refuse(path, `a place in this list is a number from 0 to ${parent.length}`);
      parent.splice(key, 0, value);
    } else {
      if (typeof key !== 'string') refuse(path.slice(0, -1), 'is not a list');
      if (Object.hasOwn(parent, key)) refuse(path, 'is there already');
      insertKey(parent, key, value, at);
    }
  }

  private take(path: KeyPath): { value: unknown; at?: number } {
    const parent = this.parentOf(path);
    const key = path.at(-1)!;
    const value = childOf(parent, key);
    if (value === undefined) refuse(path, 'nothing is there');
    if (Array.isArray(parent)) return { value: parent.splice(key as number, 1)[0] };
    if (typeof key !== 'string') refuse(path.slice(0, -1), 'is not a list');
    const at = Object.keys(parent).indexOf(key);
    delete parent[key];
    return { value, at };
  }

  /** The draft's own copy of the container that holds `path`. */
  private parentOf(path: KeyPath): Entries | unknown[] {
    if (path.length === 0) refuse(path, 'can only be set');
    let parent = this.own(this.document, []);
    this.document = parent as Document;
    for (const [depth, key] of path.slice(0, -1).entries()) {
      const child = this.own(childOf(parent, key), path.slice(0, depth + 1));
      parent = (parent as Entries)[key] = child;
    }
    return parent;
  }

  private own(value: unknown, path: KeyPath): Entries | unknown[] {
    if (this.copies.has(value)) return value as Entries;
    if (!isContainer(value))
      refuse(path, value === undefined ? 'nothing is there' : 'is neither a list nor an object');
    const copy = isList(value) ? value.slice() : { ...value };
    origins.set(copy, originOf(value));
    this.copies.add(copy);
    return copy;
  }
}
