/** Lays out the entries of a changed container, in the manner of the text around them. */
import { isContainer, isList } from '../json';
import { isObject } from '../schema-parts';
import { breaksLine, indentOf, type Layout, type Member, splitLead } from './layout';
import { type Entry, isAmong } from './pairing';
import type { SourceMap } from './source';

/** A new container of more numbers than this takes a line for each of its entries. */
const MOST_VALUES_ON_A_LINE = 24;

/** Where a value is being written. */
export interface Setting {
  /** Of the line on which it starts. */
  readonly indent: string;
  /** Whether its neighbour takes a line for each key, as a new object then does too. */
  readonly isSpread: boolean;
}

export interface Spacing {
  readonly head: string;
  /** One for each entry. */
  readonly leads: readonly string[];
  readonly foot: string;
}

function countValues(value: unknown): number {
  if (!isContainer(value)) return 1;
  return Object.values(value).reduce((sum: number, item) => sum + countValues(item), 0);
}

function holdsObjects(value: unknown): boolean {
  return isList(value) && value.some(isObject);
}

function wantsLines(container: object, { isSpread }: Setting): boolean {
  const values: unknown[] = Object.values(container);
  if (values.length === 0) return false;
  if (isList(container))
    return holdsObjects(container) || countValues(container) > MOST_VALUES_ON_A_LINE;
  return (
    isSpread ||
    values.some((value) => isObject(value) || holdsObjects(value)) ||
    countValues(container) > MOST_VALUES_ON_A_LINE
  );
}

function commentsAbove({ lead }: Member): string {
  return splitLead(lead).above.trimEnd();
}

/** A lead without its comments. */
function bare({ lead }: Member): string {
  return splitLead(lead).margin || /^[ \t]*/.exec(lead)![0];
}

/** Whether a list of objects that stood on one line, with no comment between them, has gained one. */
export function outgrowsLine(container: object, { members, foot }: Layout, text: string): boolean {
  return (
    isList(container) &&
    container.length > members.length &&
    holdsObjects(container) &&
    !breaksLine(text) &&
    [foot, ...members.map(({ lead }) => lead)].every((filler) => filler.trim() === '')
  );
}

/** For a container that had no members or no text at all, or has outgrown its line. */
export function freshSpacing(
  container: object,
  entries: readonly Entry[],
  { head, foot }: Layout,
  setting: Setting,
  map: SourceMap,
): Spacing {
  const margin = map.lineBreak + setting.indent;
  if (wantsLines(container, setting) || breaksLine(foot)) {
    const leads = entries.map(() => margin + map.indentStep);
    return { head, leads, foot: breaksLine(foot) ? foot : foot.trim() + margin };
  }
  const padding = isList(container) || entries.length === 0 ? '' : ' ';
  return {
    head,
    leads: entries.map((_, i) => (i === 0 ? padding : ' ')),
    foot: foot.trim() + padding,
  };
}

/**
 * Comments above a removed member stay, since they often head a whole section.
 * @param moved Members that are written in another container, and take their comments there.
 */
export function keptSpacing(
  entries: readonly Entry[],
  { head, members, foot }: Layout,
  moved: ReadonlySet<Member>,
): Spacing {
  const opening = bare(members[0]);
  const between = members.length > 1 ? bare(members.at(-1)!) : opening || ' ';

  const kept = new Set(entries.map(({ member }) => member));
  const inherited = new Map<Member, string>();
  let [comments, lineStart] = ['', ''];
  for (const member of members) {
    if (kept.has(member)) {
      const { lead } = member;
      inherited.set(
        member,
        comments + (splitLead(lead).margin || !lineStart ? lead : lineStart + lead.trimStart()),
      );
      comments = lineStart = '';
    } else {
      if (!moved.has(member)) comments += commentsAbove(member);
      lineStart = splitLead(member.lead).margin || lineStart;
    }
  }

  const leads = entries.map(({ member }, i) => {
    const usual = i === 0 ? opening : between;
    if (!isAmong(members, member)) return usual;
    const lead = inherited.get(member)!;
    const changesEnd = (i === 0) !== (member.index === 0);
    return changesEnd && !breaksLine(lead) ? usual + lead.trimStart() : lead;
  });
  const closing = comments && !/^[\r\n]/.test(foot) ? lineStart + foot.trimStart() : foot;
  return { head, leads, foot: comments + closing };
}

/** Text of a member that has moved, shifted to the indentation that `lead` ends in. */
export function reindented(text: string, member: Member, lead: string): string {
  const [from, to] = [indentOf(member.lead), indentOf(lead)];
  if (from === undefined || to === undefined || from === to) return text;
  return text.replaceAll(`\n${from}`, `\n${to}`);
}

/** `lead`, with the comments that stood before a member in the container that it has left. */
export function movedLead(member: Member, lead: string): string {
  const { margin, beside } = splitLead(member.lead);
  const above = reindented(commentsAbove(member), member, lead);
  return above + (above && !breaksLine(lead) ? margin : lead) + beside.trimStart();
}
