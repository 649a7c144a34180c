/** The kinds of argument that console commands take. */
import { triple, metres } from '../../shared/field/parameters';
import type { Vector } from '../../shared/geometry/vector';
import type { Token } from '../../shared/protocol/console-text';

export interface Argument<T> {
  /** Finishes "… must be". */
  readonly wanted: string;
  readonly optional?: true;
  /** For help and completion. */
  readonly choices?: readonly string[];
  /** Gives nothing for a token that does not fit. */
  read(token: Token): T | undefined;
}

export const text: Argument<string> = { wanted: 'text', read: (token) => token.text };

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

export function optional<T>(argument: Argument<T>): Argument<T> & { optional: true } {
  return { ...argument, optional: true };
}
