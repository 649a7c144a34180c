/** Lowers kernels to WGSL: `mapCore`, which runs an encoded tape at one point. */
import type { Kernel, Mode } from '../kernels';
import type { Operation, Source } from '../maths/scalar';
import { type Algebra, walk } from '../maths/walk';
import { RESULT_REGISTER } from '../tape';
import {
  columnWord,
  declarationsOf,
  fieldWord,
  headerWord,
  identifier,
  opcodeName,
  wgslConstants,
} from './wgsl-words';

const ROWS = `u32(${headerWord('rows')})`;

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

  constructor(private readonly kernel: Kernel) {}

  source(source: Source, _unit: number, row?: string): string {
    const cell = (index: string, column: number): string =>
      this.keep(columnWord(this.kernel, index, column));
    switch (source.from) {
      case 'literal':
        return this.keep(`f32(${source.value})`);
      case 'word':
        return this.keep(fieldWord(this.kernel, source.offset));
      case 'register':
        return `${source.register}[${source.plane}]`;
      case 'row':
        return cell('row', source.column);
      case 'lookup':
        return cell(`min(u32(max(${row!}, 0.0)), ${ROWS} - 1u)`, source.column);
    }
  }

  operate(operation: Operation, args: string[]): string {
    return this.keep(EXPRESSIONS[operation](args));
  }

  fold(start: string[], step: (state: string[]) => string[]): string[] {
    const state = start.map((value) => this.keep(value, 'var'));
    this.lines.push(`for (var row = 0u; row < ${ROWS}; row++) {`);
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

function functionName({ name }: Kernel): string {
  return `${identifier(name)}_kernel`;
}

function kernelFunction(kernel: Kernel, mode: Mode): string {
  const writer = new KernelWriter(kernel);
  const planes = [...walk(kernel.outputs(mode), writer), '0.0', '0.0', '0.0'].slice(0, 4);
  return `fn ${functionName(kernel)}(at: u32, point: vec4f, first: vec4f, second: vec4f) -> vec4f {
  ${writer.lines.join('\n  ')}
  return vec4f(${planes.join(', ')});
}
`;
}

/**
 * `mapCore(start, end, position)` returns the mode's planes, or a NaN's bits for an opcode with no
 * kernel. It needs the instructions' declarations; `tape` and `tables` (a `TableHeap`'s words), each
 * an `array<f32>`; and `registerAt` and `setRegister`.
 */
export function wgslKernels(kernels: readonly Kernel[], mode: Mode): string {
  const cases = kernels.map(
    (kernel) =>
      `case ${opcodeName(kernel)}: { last = ${functionName(kernel)}(at, point, first, last); }`,
  );
  return `${kernels.map((kernel) => kernelFunction(kernel, mode)).join('\n')}
fn mapCore(start: u32, end: u32, position: vec3f) -> vec4f {
  setRegister(0u, vec4f(position, 0.0));
  // A tape is in postfix order, so a second operand is always the last result.
  var last = vec4f();
  for (var at = start; at < end; at += u32(${headerWord('words')})) {
    let top = u32(${headerWord('first')});
    let point = registerAt(u32(${headerWord('point')}));
    let first = registerAt(top);
    switch u32(${headerWord('opcode')}) {
      ${cases.join('\n      ')}
      default: { return vec4f(bitcast<f32>(0x7fc00000u | top)); }
    }
    setRegister(top, last);
  }
  return registerAt(${RESULT_REGISTER}u);
}
`;
}

/** The same, with all that it needs but `tape` and `tables`. */
export function wgslInterpreter(kernels: readonly Kernel[], mode: Mode, registers: number): string {
  return `${wgslConstants(declarationsOf(kernels))}
var<private> stack: array<vec4f, ${registers + 1}>;
fn registerAt(index: u32) -> vec4f { return stack[index]; }
fn setRegister(index: u32, value: vec4f) { stack[index] = value; }
${wgslKernels(kernels, mode)}`;
}
