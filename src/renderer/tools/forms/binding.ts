/** Joins a control to one value in each of the things that the inspector shows. */
import type { KeyPath } from '../../../shared/document/fault';
import { childOf, isList, type JsonObject, sameJson } from '../../../shared/document/json';
import { entryAt, keyOps } from '../../../shared/document/written';
import type { Op } from '../../../shared/protocol/edits';

export type Change<T> = (value: T) => T;

function withKey(object: unknown, key: string | number, value: unknown): JsonObject {
  const entries = Object.entries({ ...(object as object), [key]: value });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

export class Binding<T> {
  /**
   * @param values One for each thing, to be shown.
   * @param plan Reads the document that it is given, and not `values`, which may be older.
   */
  private constructor(
    readonly values: readonly T[],
    readonly plan: (document: JsonObject, change: Change<T>) => Op[],
  ) {}

  /** To whole entries. Only the keys that change are written. */
  static to(shown: JsonObject, paths: readonly KeyPath[]): Binding<JsonObject> {
    const values = paths.map((path) => entryAt(shown, path)!);
    return new Binding(values, (document, change) =>
      paths.flatMap((path) => {
        const before = entryAt(document, path);
        if (!before) return [];
        const lost = Object.fromEntries(Object.keys(before).map((key) => [key, undefined]));
        return keyOps(path, before, { ...lost, ...change(before) });
      }),
    );
  }

  /** To values that are not written as they are shown. */
  static over<T>(values: readonly T[], plan: Binding<T>['plan']): Binding<T> {
    return new Binding(values, plan);
  }

  get isMixed(): boolean {
    return this.values.some((value) => !sameJson(value, this.values[0]));
  }

  /** The value that all share. */
  get value(): T | undefined {
    return this.isMixed ? undefined : this.values[0];
  }

  /** The same values in another form. What a change leaves the same is not written back. */
  as<U>(read: (value: T) => U, write: (form: U, value: T) => T): Binding<U> {
    return new Binding(this.values.map(read), (document, change) =>
      this.plan(document, (value) => {
        const before = read(value);
        const after = change(before);
        return sameJson(before, after) ? value : write(after, value);
      }),
    );
  }

  /** To a key of an object, or an item of a list. */
  part<U>(key: string | number): Binding<U> {
    return this.as(
      (value) => childOf(value, key) as U,
      (part, value) =>
        (isList(value) ? value.with(key as number, part) : withKey(value, key, part)) as T,
    );
  }

  /** With a value that stands for a missing one. Coming back to it takes the key out again. */
  or(fallback: NonNullable<T>): Binding<NonNullable<T>> {
    return this.as(
      (value) => value ?? fallback,
      (value) => (sameJson(value, fallback) ? (undefined as T) : value),
    );
  }
}
