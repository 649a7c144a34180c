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

/** The offsets of the tokens of a filler that start with one of these, outside comments. */
function findAll(filler: string, characters: string): number[] {
  const offsets: number[] = [];
  for (const scanner = createScanner(filler); scanner.getPosition() < filler.length; scanner.scan())
    if (characters.includes(filler[scanner.getPosition()])) offsets.push(scanner.getPosition());
  return offsets;
}

function atLineEnd(filler: string): [rest: string, next: string] {
  const [end = 0] = findAll(filler, '\r\n');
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
    const [comma = -1] = findAll(filler, ',');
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

/** The three parts of a lead, in order. */
export interface Lead {
  /** Comments on lines of their own. */
  readonly above: string;
  /** The break before the member's line, and its indentation. Empty if it shares a line. */
  readonly margin: string;
  /** Spaces and comments on the member's line. */
  readonly beside: string;
}

export function splitLead(lead: string): Lead {
  const start = findAll(lead, '\r\n').at(-1);
  if (start === undefined) return { above: '', margin: '', beside: lead };
  const margin = /^\s*/.exec(lead.slice(start))![0];
  return { above: lead.slice(0, start), margin, beside: lead.slice(start + margin.length) };
}

/** The indentation of the line that a lead starts, if it starts one. */
export function indentOf(lead: string): string | undefined {
  const { margin } = splitLead(lead);
  return margin === '' ? undefined : margin.replace(/[\r\n]/g, '');
}
