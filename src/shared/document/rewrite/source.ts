import type { Node } from 'jsonc-parser';

import { originOf } from '../draft';
import { childOf, isContainer, type JsonObject } from '../json';
import { keyOf, syntaxOf } from '../text';
import { type Layout, layoutOf, type Member } from './layout';

/** A text that a person wrote, and the version of the document that was read from it. */
export interface Source {
  readonly text: string;
  /** It may have ids that the text lacks. */
  readonly written: JsonObject;
}

interface Read {
  readonly value: object;
  /** Whether the text says all that the value does. */
  readonly isComplete: boolean;
  /** Among its parent's members. */
  readonly index: number;
}

/** Finds the text that each part of a document was read from, and the text's habits. */
export class SourceMap {
  readonly root: Node;
  readonly lineBreak: string;
  readonly indentStep: string;

  private readonly reads = new Map<Node, Read>();
  private readonly byOrigin = new Map<object, Node>();
  private readonly layouts = new Map<Node, Layout>();

  constructor(readonly source: Source) {
    const { text, written } = source;
    this.root = syntaxOf(text);
    this.lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
    this.indentStep = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    this.enter(this.root, written, 0);
  }

  textOf({ offset, length }: Node): string {
    return this.source.text.slice(offset, offset + length);
  }

  /** The value that a node was read as, if it is a container. */
  containerAt(node: Node): object | undefined {
    return this.reads.get(node)?.value;
  }

  says(node: Node, container: object): boolean {
    const read = this.reads.get(node);
    return read?.value === container && read.isComplete;
  }

  layoutOf(container: Node): Layout {
    if (!this.layouts.has(container))
      this.layouts.set(container, layoutOf(this.source.text, container));
    return this.layouts.get(container)!;
  }

  /** The member whose value was an earlier version of this one. */
  memberOf(value: unknown): Member | undefined {
    const node = isContainer(value) ? this.byOrigin.get(originOf(value)) : undefined;
    if (!node?.parent) return undefined;
    const container = node.parent.type === 'property' ? node.parent.parent! : node.parent;
    return this.layoutOf(container).members[this.reads.get(node)!.index];
  }

  /** Gives whether the text is complete. */
  private enter(node: Node, value: unknown, index: number): boolean {
    if (!isContainer(value)) return true;
    const children = node.children!;
    let isComplete = node.type === 'array' || children.length === Object.keys(value).length;
    children.forEach((child, i) => {
      const [key, inner] =
        child.type === 'property' ? [keyOf(child), child.children![1]] : [i, child];
      if (!this.enter(inner, childOf(value, key), i)) isComplete = false;
    });
    this.reads.set(node, { value, isComplete, index });
    this.byOrigin.set(originOf(value), node);
    return isComplete;
  }
}
