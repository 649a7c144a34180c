/** The GPU's half of the encoding probe. It reads each word just as the kernels do, and writes it out. */
import { FRAME_FIELDS, HEADER, HEADER_WORDS, type Kernel } from '../../shared/field/kernels';
import { columnWord, fieldWord, headerWord, opcodeName } from '../../shared/field/lower/wgsl-words';

/** Of each table in the probe. */
export const ECHOED_ROWS = 3;

/** The room for one instruction's echo. */
export const ECHO_WORDS = 200;

export interface Echoed {
  readonly name: string;
  /** The expression that reads it. */
  readonly code: string;
}

/** For every instruction. In one with no frame, that part means nothing. */
export function commonEchoes(kernels: readonly Kernel[]): Echoed[] {
  const framed = kernels.find(({ fields }) => fields[0] === FRAME_FIELDS[0])!;
  return [
    ...Object.keys(HEADER).map((word) => ({
      name: `header ${word}`,
      code: headerWord(word as keyof typeof HEADER),
    })),
    ...FRAME_FIELDS.map((name, i) => ({ name, code: fieldWord(framed, HEADER_WORDS + i) })),
  ];
}

export function cellName(row: number, column: string): string {
  return `row ${row} ${column}`;
}

export function ownEchoes(kernel: Kernel): Echoed[] {
  const { fields, columns = [] } = kernel;
  const cells = Array.from({ length: ECHOED_ROWS }, (_, row) =>
    columns.map((column, i) => ({
      name: cellName(row, column),
      code: columnWord(kernel, `${row}u`, i),
    })),
  );
  return [
    ...fields.flatMap((name, i) =>
      FRAME_FIELDS.includes(name) ? [] : { name, code: fieldWord(kernel, HEADER_WORDS + i) },
    ),
    ...cells.flat(),
  ];
}

export function echoWgsl(kernels: readonly Kernel[]): string {
  const common = commonEchoes(kernels);
  const writes = (echoes: readonly Echoed[], first: number): string[] =>
    echoes.map(({ code }, i) => `distances[to + ${first + i}u] = ${code};`);
  const cases = kernels.map(
    (kernel) =>
      `case ${opcodeName(kernel)}: { ${writes(ownEchoes(kernel), common.length).join(' ')} }`,
  );
  return `const ECHO_WORDS = ${ECHO_WORDS}u;

fn echo(at: u32, to: u32) {
  ${writes(common, 0).join('\n  ')}
  switch u32(${headerWord('opcode')}) {
    ${cases.join('\n    ')}
    default: {}
  }
}
`;
}
