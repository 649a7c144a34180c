/** Where an instruction's words lie, as WGSL declares them and as it reads them at the word `at`. */
import { FRAME_FIELDS, HEADER, HEADER_WORDS, type Kernel } from '../kernels';
import { TABLE_ALIGNMENT } from '../table-heap';

export type Constants = Readonly<Record<string, number>>;

export function identifier(name: string): string {
  return name.replace(/\W/g, '_');
}

export function constantName(...parts: string[]): string {
  return identifier(parts.join('_').replace(/([a-z])([A-Z])/g, '$1_$2')).toUpperCase();
}

export function wgslConstants(constants: Constants): string {
  return Object.entries(constants)
    .map(([name, value]) => `const ${name} = ${value}u;\n`)
    .join('');
}

export function opcodeName({ name }: Kernel): string {
  return constantName('op', name);
}

/** A frame comes first in every instruction that has one, so they share its names. */
function fieldName({ name }: Kernel, field: string): string {
  return FRAME_FIELDS.includes(field) ? constantName(field) : constantName(name, 'field', field);
}

function columnName({ name }: Kernel, column: string): string {
  return constantName(name, 'column', column);
}

export function headerWord(word: keyof typeof HEADER): string {
  return `tape[at + ${constantName('header', word)}]`;
}

export function fieldWord(kernel: Kernel, offset: number): string {
  const header = Object.entries(HEADER).find(([, word]) => word === offset);
  if (header) return headerWord(header[0] as keyof typeof HEADER);
  const field = kernel.fields.at(offset - HEADER_WORDS);
  if (field === undefined)
    throw new Error(`the kernel ${kernel.name} reads word ${offset}, which its fields do not name`);
  return `tape[at + ${fieldName(kernel, field)}]`;
}

/** @param row An expression in `u32`. */
export function columnWord(kernel: Kernel, row: string, column: number): string {
  const start = `at + ${constantName(kernel.name, 'table')}`;
  const cell = `${constantName(kernel.name, 'stride')} * ${row} + ${columnName(kernel, kernel.columns![column])}`;
  return kernel.table.isStored
    ? `tables[TABLE_ALIGNMENT * u32(tape[${start}]) + ${cell}]`
    : `tape[${start} + ${cell}]`;
}

function layoutOf(kernel: Kernel): [string, number][] {
  const { name, fields, columns = [], table } = kernel;
  const words = fields.map((field, i): [string, number] => [
    fieldName(kernel, field),
    HEADER_WORDS + i,
  ]);
  if (columns.length === 0) return words;
  return [
    ...words,
    [constantName(name, 'table'), table.start],
    [constantName(name, 'stride'), table.stride],
    ...columns.map((column, i): [string, number] => [columnName(kernel, column), i]),
  ];
}

export function declarationsOf(kernels: readonly Kernel[]): Constants {
  return Object.fromEntries([
    ['TABLE_ALIGNMENT', TABLE_ALIGNMENT],
    ...Object.entries(HEADER).map(([word, offset]) => [constantName('header', word), offset]),
    ...kernels.flatMap((kernel, opcode) => [[opcodeName(kernel), opcode], ...layoutOf(kernel)]),
  ]) as Constants;
}
