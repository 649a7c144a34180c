import { isList } from '../../src/shared/document/json';
import { isObject } from '../../src/shared/document/schema-parts';
import { type Entry, SECTIONS } from '../gallery/entries';
import { page } from './markdown';

const LINE = 96;
const THUMBNAILS_ACROSS = 6;

/** As a person would write it: each list or object fills its lines, and is broken only if it must be. */
function written(value: unknown, indent = '', label = ''): string {
  if (!isList(value) && !isObject(value)) return label + JSON.stringify(value);
  const inner = `${indent}  `;
  const members = isList(value)
    ? value.map((item) => written(item, inner))
    : Object.entries(value).map(([key, item]) => written(item, inner, `"${key}": `));
  const [open, close] = isList(value) ? ['[', ']'] : ['{ ', ' }'];
  const whole = label + open + members.join(', ') + close;
  const isNodes = isList(value) && value.length > 1 && value.every(isObject);
  if (!isNodes && !whole.includes('\n') && indent.length + whole.length <= LINE) return whole;

  const lines: string[] = [];
  for (const member of members) {
    const joined = `${lines.at(-1)}, ${member}`;
    const fits = !isNodes && !joined.includes('\n') && inner.length + joined.length <= LINE;
    if (lines.length > 0 && fits) lines[lines.length - 1] = joined;
    else lines.push(member);
  }
  return `${label}${open.trim()}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close.trim()}`;
}

function thumbnails(entries: readonly Entry[]): string {
  const cells = entries.map(
    ({ key, name, picture }) =>
      `<td align="center"><a href="#${key}-${name}"><img src="pictures/${picture}" width="120" alt=""><br>${name}</a></td>`,
  );
  const rows = Array.from({ length: Math.ceil(cells.length / THUMBNAILS_ACROSS) }, (_, row) =>
    ['<tr>', ...cells.slice(row * THUMBNAILS_ACROSS, (row + 1) * THUMBNAILS_ACROSS), '</tr>'].join(
      '\n',
    ),
  );
  return ['<table>', ...rows, '</table>'].join('\n');
}

function blocksOf({ key, name, summary, shapes = [], picture }: Entry): string[] {
  return [
    `### \`"${key}": "${name}"\``,
    summary,
    `![${name}](pictures/${picture})`,
    ['```json', written(shapes), '```'].join('\n'),
  ];
}

export function galleryPage(): string {
  return page(
    '# Gallery',
    "Every shape, blend, seam and modifier, as Kiln renders it. Under each picture are the creation's `shapes` " +
      'that made it; `blue` is one of the `materials`. The camera looks from -X, +Y and +Z. ' +
      '[The world file reference](world-file.md) lists every key.',
    ...Object.entries(SECTIONS).flatMap(([title, entries]) => [
      `## ${title}`,
      thumbnails(entries),
      ...entries.flatMap(blocksOf),
    ]),
  );
}
