/** The kinds of argument that console commands take. */
import { canonicalName, type JsonObject } from '../../shared/document/json';
import { isObject } from '../../shared/document/schema-parts';
import { triple, metres } from '../../shared/field/parameters';
import type { Vector } from '../../shared/geometry/vector';
import type { Token } from '../../shared/protocol/console-text';

export interface Argument<T> {
  /** Finishes "… must be". */
  readonly wanted: string;
  readonly optional?: true;
  /** Only for the last: it takes all the tokens that remain, as a list. */
  readonly repeats?: true;
  /** For help and completion. */
  readonly choices?: readonly string[];
  /** What help calls a value that is none of those. */
  readonly otherwise?: string;
  /** Gives nothing for a token that does not fit. */
  read(token: Token): T | undefined;
}

export const text: Argument<string> = { wanted: 'text', read: (token) => token.text };

/** Of an entry of the world, as the document has it however its accents were typed. */
export const entryName: Argument<string> = { ...text, read: (token) => canonicalName(token.text) };

/** A JSON value. A word that is none is its text. */
export const value: Argument<unknown> = { wanted: 'a value', read: (token) => token.value };

export const object: Argument<JsonObject> = {
  wanted: 'an object in { }',
  read: (token) => (isObject(token.value) ? token.value : undefined),
};

/** A placement's id, which is a number; or a node's id or a JSON Pointer, which are text. */
export const target: Argument<number | string> = {
  wanted: "a placement's id, a node's id or a JSON Pointer",
  read: ({ value }) => (typeof value === 'number' || typeof value === 'string' ? value : undefined),
};

export function wholeNumber(most: number): Argument<number> {
  return {
    wanted: `a whole number from 0 to ${most}`,
    read: (token) => (Number.isInteger(token.value) ? number(0, most).read(token) : undefined),
  };
}

export const point: Argument<Vector> = {
  wanted: 'a point such as [0, 1.5, 4]',
  read: (token) => triple(metres).safeParse(token.value).data,
};

export function number(least: number, most: number): Argument<number> {
  return {
    wanted: `a number from ${least} to ${most}`,
    read: ({ value }) =>
      typeof value === 'number' && value >= least && value <= most ? value : undefined,
  };
}

export function oneOf<const Name extends string>(choices: readonly Name[]): Argument<Name> {
  return {
    wanted: `one of ${choices.join(', ')}`,
    choices,
    read: (token) => choices.find((choice) => choice === token.text.toLowerCase()),
  };
}

export function either<A, B>(first: Argument<A>, second: Argument<B>): Argument<A | B> {
  return {
    wanted: `${first.wanted}, or ${second.wanted}`,
    read: (token) => first.read(token) ?? second.read(token),
  };
}

/** Each token reads as a list of one, and the lists are joined. */
export function several<T>(argument: Argument<T>): Argument<T[]> {
  return {
    wanted: argument.wanted,
    repeats: true,
    read(token) {
      const item = argument.read(token);
      return item === undefined ? undefined : [item];
    },
  };
}

export function optional<T>(argument: Argument<T>): Argument<T> & { optional: true } {
  return { ...argument, optional: true };
}

/** Any number of targets. Without one, a command works on the selection. */
export const selected = optional(several(target));
