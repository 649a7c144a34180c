/** Cuts the text of a list or an object into the pieces that stay with each of its members. */
import { createScanner, type Node } from 'jsonc-parser';

import { keyOf } from '../text';

/** Its text is `lead`, `label`, the value, `gap`, a comma, and `tail`. */
export interface Member {
  readonly index: number;
  /** In an object. */
  readonly key: string | undefined;
  readonly value: Node;
  /** The line break, the comments above it and its indentation; or just spaces. */
  readonly lead: string;
  /** The key as it is spelt, and the colon as it is spaced. */
  readonly label: readonly [key: string, colon: string];
  readonly gap: string;
  readonly hasComma: boolean;
  /** The rest of its line, if nothing else is on it. */
  readonly tail: string;
}

export interface Layout {
  /** The rest of the opening bracket's line, if nothing else is on it. */
  readonly head: string;
  readonly members: readonly Member[];
  /** From the last member's tail to the closing bracket. */
  readonly foot: string;
}

/** The offset of the first token of a filler that starts with one of these, outside comments. */
function find(filler: string, characters: string): number {
  const scanner = createScanner(filler);
  while (scanner.getPosition() < filler.length) {
    const start = scanner.getPosition();
    if (characters.includes(filler[start])) return start;
    scanner.scan();
  }
  return -1;
}

function atLineEnd(filler: string): [rest: string, next: string] {
  const end = Math.max(find(filler, '\r\n'), 0);
  return [filler.slice(0, end), filler.slice(end)];
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

export function layoutOf(text: string, container: Node): Layout {
  const children = container.children!;
  const startOf = (i: number): number => children.at(i)?.offset ?? endOf(container) - 1;
  const [head, first] = atLineEnd(text.slice(container.offset + 1, startOf(0)));
  let next = first;
  const members = children.map((child, index): Member => {
    const [name, value] = child.type === 'property' ? child.children! : [undefined, child];
    const filler = text.slice(endOf(value), startOf(index + 1));
    const comma = find(filler, ',');
    const lead = next;
    const [tail, rest] = atLineEnd(filler.slice(comma + 1));
    next = rest;
    return {
      index,
      key: name && keyOf(child),
      value,
      lead,
      label: name
        ? [text.slice(name.offset, endOf(name)), text.slice(endOf(name), value.offset)]
        : ['', ''],
      gap: filler.slice(0, Math.max(comma, 0)),
      hasComma: comma >= 0,
      tail,
    };
  });
  return { head, members, foot: next };
}

export function breaksLine(filler: string): boolean {
  return /[\r\n]/.test(filler);
}

/** Splits a lead into the whole lines above its member, and the member's own break and indent. */
export function splitLead(lead: string): [above: string, own: string] {
  const own = /(?:\r\n?|\n)[ \t]*$/.exec(lead)?.[0] ?? '';
  return [lead.slice(0, lead.length - own.length), own];
}

/** The indentation that a filler ends in, if it ends at the start of a line. */
export function indentOf(filler: string): string | undefined {
  return /[\r\n]([ \t]*)$/.exec(filler)?.[1];
}
