/**
 * Writes an edited document over the text that it was read from, in one pass. Whatever is still the
 * object that was read is copied as it stands. A container that changed is put together again from
 * the pieces of its members, so comments, commas and spacing go where their members go.
 */
import type { Node } from 'jsonc-parser';

import { childOf, isContainer, isList, type JsonObject } from '../json';
import { breaksLine, indentOf, type Layout, type Member } from './layout';
import { entriesOf, type Entry, isAmong } from './pairing';
import { type Source, SourceMap } from './source';
import {
  freshSpacing,
  keptSpacing,
  movedLead,
  outgrowsLine,
  reindented,
  type Setting,
} from './spacing';

const NO_TEXT: Layout = { head: '', members: [], foot: '' };

class Writer {
  /** The members that were met outside their own container. */
  readonly moved = new Set<Member>();

  constructor(private readonly map: SourceMap) {}

  write(container: object, node: Node | undefined, setting: Setting): string {
    const { map } = this;
    if (node && map.says(node, container)) return map.textOf(node);
    const isSameKind = node?.type === (isList(container) ? 'array' : 'object');
    const layout = isSameKind ? map.layoutOf(node) : NO_TEXT;
    const { members } = layout;
    const entries = entriesOf(container, members, map);
    if (isSameKind && members.length + entries.length === 0) return map.textOf(node);
    const { head, leads, foot } =
      isSameKind && members.length > 0 && !outgrowsLine(container, layout, map.textOf(node))
        ? keptSpacing(entries, layout, this.moved)
        : freshSpacing(container, entries, layout, setting, map);

    const last = members.at(-1);
    const isSpread = last ? breaksLine(map.textOf(last.value)) : false;
    const colon = last && /^\s*:[ \t]*$/.test(last.label[1]) ? last.label[1] : ': ';
    const before = isSameKind ? map.containerAt(node) : undefined;
    const pieces = [isList(container) ? '[' : '{', head];
    let { indent } = setting;
    /** A `//` comment would swallow whatever followed on its line. */
    const after = (filler: string): string =>
      pieces.at(-1)!.includes('//') && !/^[\r\n]/.test(filler)
        ? map.lineBreak + indent + filler.trimStart()
        : filler;

    entries.forEach((entry, i) => {
      const { member } = entry;
      const hasMoved = member && !isAmong(members, member) ? (member as Member) : undefined;
      if (hasMoved) this.moved.add(hasMoved);
      const lead = after(hasMoved ? movedLead(hasMoved, leads[i]) : leads[i]);
      indent = indentOf(lead) ?? indent;
      const own = hasMoved ? (indentOf(hasMoved.lead) ?? indent) : indent;
      const value = this.valueOf(entry, before, { indent: own, isSpread });
      const comma = i < entries.length - 1 || last?.hasComma ? ',' : '';
      pieces.push(
        lead,
        labelOf(entry, colon),
        hasMoved ? reindented(value, hasMoved, lead) : value,
        (member?.gap ?? '') + comma,
        member?.tail ?? '',
      );
    });
    const isEmptied = entries.length === 0 && (head + foot).trim() === '';
    if (isEmptied) return isList(container) ? '[]' : '{}';
    indent = setting.indent;
    pieces.push(after(foot), isList(container) ? ']' : '}');
    return pieces.join('');
  }

  /** @param before The container as it was read. */
  private valueOf({ value, member }: Entry, before: unknown, setting: Setting): string {
    if (isContainer(value)) return this.write(value, member?.value, setting);
    const isSame = member && childOf(before, member.key ?? member.index) === value;
    return isSame ? this.map.textOf(member.value) : JSON.stringify(value);
  }
}

function labelOf({ key, member }: Entry, colon: string): string {
  if (key === undefined) return '';
  if (!member) return JSON.stringify(key) + colon;
  return (key === member.key ? member.label[0] : JSON.stringify(key)) + member.label[1];
}

/** `written` comes from `source.written` by edits. It costs about as much as reading the text. */
export function rewrite(source: Source, written: JsonObject): string {
  const map = new SourceMap(source);
  const writer = new Writer(map);
  const write = (): string => writer.write(written, map.root, { indent: '', isSpread: false });
  const draft = write();
  // Only now is it known which members left their containers, rather than the document.
  const body = writer.moved.size > 0 ? write() : draft;
  const { offset, length } = map.root;
  return source.text.slice(0, offset) + body + source.text.slice(offset + length);
}
