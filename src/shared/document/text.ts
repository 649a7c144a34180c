/** JSON as people write it: with comments and trailing commas. */
import {
  type Node,
  type ParseErrorCode,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';

import { LIMITS } from '../limits';
import { quoted } from '../wording';
import { type KeyPath, type TextFault, TextRefusal } from './fault';
import { canonicalName, canonicalValue } from './json';

const OPTIONS = { allowTrailingComma: true };

const SYNTAX: Readonly<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not JSON (names and text go in straight double quotes)',
  InvalidNumberFormat: 'this is not a number',
  PropertyNameExpected: 'a key in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the JSON has ended',
  InvalidCommentToken: 'this comment is not allowed',
  UnexpectedEndOfComment: 'this comment is never closed',
  UnexpectedEndOfString: 'this text has no closing quote',
  UnexpectedEndOfNumber: 'this number is cut short',
  InvalidUnicode: 'this \\u escape is not four hex digits',
  InvalidEscapeCharacter: 'a backslash in text must be doubled',
  InvalidCharacter: 'a control character in text must be escaped',
  '<unknown ParseErrorCode>': 'this is not JSON',
};

type Place = Omit<TextFault, 'message'>;

function placeOf(text: string, offset: number): Place {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

/** Refuses at the first fault of syntax, and refuses a key given twice, which would lose one. */
export function parseText(file: string, text: string): unknown {
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = '';
  const refuse = (offset: number, cause: string): never => {
    throw new TextRefusal(file, [{ ...placeOf(text, offset), message: cause }]);
  };
  const put = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = canonicalValue(key, value);
  };
  const begin = (container: (typeof open)[number], offset: number): void => {
    put(container);
    if (open.push(container) > LIMITS.textNesting) {
      refuse(offset, `brackets are nested more than ${LIMITS.textNesting} deep`);
    }
  };

  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: put,
      onObjectProperty(typed, offset) {
        const name = canonicalName(typed);
        if (name === '__proto__') refuse(offset, '"__proto__" cannot be a name');
        if (Object.hasOwn(open[open.length - 1], name))
          refuse(offset, `${quoted(name)} is given twice`);
        key = name;
      },
      onError(code: ParseErrorCode, offset, length) {
        if (text.trim() === '') refuse(0, 'the file is empty');
        const where =
          length > 0 ? `at ${quoted(text.slice(offset, offset + length))}` : 'where the file ends';
        refuse(offset, `${where}: ${SYNTAX[printParseErrorCode(code)]}`);
      },
    },
    OPTIONS,
  );
  return top[0];
}

/** Of a text that `parseText` accepts. */
export function syntaxOf(text: string): Node {
  return parseTree(text, [], OPTIONS)!;
}

export function keyOf(property: Node): string {
  return canonicalName(property.children![0].value as string);
}

function childNode({ type, children = [] }: Node, key: string | number): Node | undefined {
  if (type === 'array') return children[key as number];
  return children.find((property) => keyOf(property) === key)?.children![1];
}

/** Gives the place of a key path in the text, or of as much of the path as is there. */
export function locator(text: string): (path: KeyPath) => Place {
  const root = syntaxOf(text);
  return (path) => {
    let node = root;
    for (const key of path) {
      const child = childNode(node, key);
      if (!child) break;
      node = child;
    }
    return placeOf(text, (node.parent?.type === 'property' ? node.parent : node).offset);
  };
}
