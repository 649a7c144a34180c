/** Lowers kernels to WGSL: `mapCore`, which runs an encoded tape at one point. */
import { HEADER, type Kernel, type Mode } from '../kernels';
import type { Operation, Source } from '../maths/scalar';
import { type Algebra, walk } from '../maths/walk';
import { TABLE_ALIGNMENT } from '../table-heap';
import { RESULT_REGISTER } from '../tape';

const headerWord = (word: number): string => `u32(tape[at + ${word}u])`;

function sumOfProducts(pairs: string[]): string {
  return pairs.flatMap((a, i) => (i % 2 ? [] : [`${a} * ${pairs[i + 1]}`])).join(' + ');
}

const EXPRESSIONS: Record<Operation, (args: string[]) => string> = {
  add: ([a, b]) => `${a} + ${b}`,
  subtract: ([a, b]) => `${a} - ${b}`,
  multiply: ([a, b]) => `${a} * ${b}`,
  divide: ([a, b]) => `${a} / ${b}`,
  negate: ([a]) => `-${a}`,
  abs: ([a]) => `abs(${a})`,
  min: ([a, b]) => `min(${a}, ${b})`,
  max: ([a, b]) => `max(${a}, ${b})`,
  sqrt: ([a]) => `sqrt(${a})`,
  floor: ([a]) => `floor(${a})`,
  selectBelow: ([a, b, then, otherwise]) => `select(${otherwise}, ${then}, ${a} < ${b})`,
  length: (args) => `sqrt(${sumOfProducts(args.flatMap((arg) => [arg, arg]))})`,
  dot: sumOfProducts,
  powerOfTwo: ([a]) => `bitcast<f32>(u32(i32(${a}) + 127) << 23u)`,
  exponent: ([a]) => `f32(i32(bitcast<u32>(${a}) >> 23u) - 127)`,
  hold: ([a]) => a,
};

class KernelWriter implements Algebra<string> {
  readonly lines: string[] = [];
  private names = 0;

  constructor(private readonly table: Kernel['table']) {}

  source(source: Source, _unit: number, row?: string): string {
    const { start, stride, isStored } = this.table;
    const table = isStored
      ? `tables[${TABLE_ALIGNMENT}u * ${headerWord(start)}`
      : `tape[at + ${start}u`;
    const cell = (index: string, column: number): string =>
      this.keep(`${table} + ${column}u + ${stride}u * ${index}]`);
    switch (source.from) {
      case 'literal':
        return this.keep(`f32(${source.value})`);
      case 'word':
        return this.keep(`tape[at + ${source.offset}u]`);
      case 'register':
        return `${source.register}[${source.plane}]`;
      case 'row':
        return cell('row', source.column);
      case 'lookup':
        return cell(`min(u32(max(${row!}, 0.0)), ${headerWord(HEADER.rows)} - 1u)`, source.column);
    }
  }

  operate(operation: Operation, args: string[]): string {
    return this.keep(EXPRESSIONS[operation](args));
  }

  fold(start: string[], step: (state: string[]) => string[]): string[] {
    const state = start.map((value) => this.keep(value, 'var'));
    this.lines.push(`for (var row = 0u; row < ${headerWord(HEADER.rows)}; row++) {`);
    const next = step(state).map((value) => this.keep(value));
    this.lines.push(...next.map((value, i) => `${state[i]} = ${value};`), '}');
    return state;
  }

  private keep(code: string, declaration = 'let'): string {
    const name = `v${this.names++}`;
    this.lines.push(`${declaration} ${name} = ${code};`);
    return name;
  }
}

function kernelFunction(kernel: Kernel, mode: Mode): string {
  const writer = new KernelWriter(kernel.table);
  const planes = [...walk(kernel.outputs(mode), writer), '0.0', '0.0', '0.0'].slice(0, 4);
  return [
    `fn ${kernel.name}_kernel(at: u32, point: vec4f, first: vec4f, second: vec4f) -> vec4f {`,
    ...writer.lines,
    `return vec4f(${planes.join(', ')});`,
    '}',
  ].join('\n');
}

/**
 * The shader that includes this declares `tape` and `tables` (a `TableHeap`'s words), each an
 * `array<f32>`. `mapCore(start, end, position)`
 * returns the mode's planes, or a NaN's bits for an opcode with no kernel.
 */
export function wgslInterpreter(kernels: readonly Kernel[], mode: Mode, registers: number): string {
  const cases = kernels.map(
    ({ name }, opcode) =>
      `case ${opcode}u: { stack[top] = ${name}_kernel(at, point, stack[top], stack[top + 1u]); }`,
  );
  return `${kernels.map((kernel) => kernelFunction(kernel, mode)).join('\n')}
fn mapCore(start: u32, end: u32, position: vec3f) -> vec4f {
var stack: array<vec4f, ${registers + 1}>;
stack[0] = vec4f(position, 0.0);
for (var at = start; at < end; at += ${headerWord(HEADER.words)}) {
let top = ${headerWord(HEADER.first)};
let point = stack[${headerWord(HEADER.point)}];
switch ${headerWord(HEADER.opcode)} {
${cases.join('\n')}
default: { return vec4f(bitcast<f32>(0x7fc00000u | top)); }
}
}
return stack[${RESULT_REGISTER}];
}
`;
}
