/** An SVG's tree of elements. Nothing outside the file is ever fetched. */
import { SaxesParser } from 'saxes';

import { FILE_LIMITS } from '../../limits';
import { messageOf, Refusal } from '../../refusal';
import { counted } from '../../wording';

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: Element[];
  /** Of a `style`. */
  text: string;
}

export function refuseLargeTree(elements: number, depth: number): void {
  if (elements > FILE_LIMITS.elements)
    throw new Refusal(
      `it has more than ${counted(FILE_LIMITS.elements, 'element')}, counting each copy`,
    );
  if (depth > FILE_LIMITS.elementDepth)
    throw new Refusal(
      `its elements are nested more than ${FILE_LIMITS.elementDepth} deep, or use themselves`,
    );
}

/** Illustrator declares its namespaces and styles as entities. Only plain text is taken for one. */
function entitiesOf(doctype: string, text: string): Record<string, string> {
  const declared = [...doctype.matchAll(/<!ENTITY\s+([^\s"']+)\s+(?:"([^"]*)"|'([^']*)')/g)];
  const entities = new Map(declared.map(([, name, double, single]) => [name, double ?? single]));
  if ([...entities.values()].some((value) => /&(?!#|amp;)/.test(value)))
    throw new Refusal('it declares entities within entities, which Kiln does not expand');
  let size = text.length;
  for (const [, name] of text.matchAll(/&([^\s&;]+);/g)) size += entities.get(name)?.length ?? 0;
  if (size > FILE_LIMITS.bytes.drawing)
    throw new Refusal(`its entities make it larger than ${FILE_LIMITS.bytes.drawing / 2 ** 20} MB`);
  return Object.fromEntries(entities);
}

/** In the order of the file, so the first is the `svg` itself. */
export function elementsOf(bytes: Uint8Array): Element[] {
  const text = new TextDecoder().decode(bytes).trimStart();
  const parser = new SaxesParser();
  const all: Element[] = [];
  const open: Element[] = [];
  const addText = (part: string): void => {
    if (open.at(-1)?.name === 'style') open.at(-1)!.text += part;
  };
  parser.on('doctype', (doctype) => Object.assign(parser.ENTITIES, entitiesOf(doctype, text)));
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name: name.replace(/^svg:/, ''), attributes, children: [], text: '' };
    open.at(-1)?.children.push(element);
    refuseLargeTree(all.push(element), open.push(element));
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);

  let cause = 'it is not XML in UTF-8';
  try {
    parser.write(text);
    cause = 'it is cut short';
    parser.close();
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`${cause}: ${messageOf(error)}`);
  }
  if (all[0].name !== 'svg') throw new Refusal('it is XML, but not an SVG');
  return all;
}
