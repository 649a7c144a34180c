/** Runs a tape in doubles, which at 10 km are a million times finer than fixed point. */
import { HEADER_WORDS, KERNELS } from '../../src/shared/field/kernels';
import { walk } from '../../src/shared/field/maths/walk';
import { liftOf } from '../../src/shared/field/tape';

const dot = (...x) => x.reduce((sum, value, i) => (i % 2 ? sum + value * x[i - 1] : sum), 0);

const OPERATIONS = {
  ...Object.fromEntries(['abs', 'min', 'max', 'sqrt', 'floor'].map((name) => [name, Math[name]])),
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: dot,
  dot,
  divide: (a, b) => a / b,
  negate: (a) => -a,
  selectBelow: (a, b, then, otherwise) => (a < b ? then : otherwise),
  length: Math.hypot,
  powerOfTwo: (n) => 2 ** n,
  exponent: (a) => Math.floor(Math.log2(a)),
  hold: (a) => a,
};

const graphs = [];

export function inDoubles(tape, point) {
  const [stack, points] = [[], [point]];
  let top = 0;
  for (const step of tape) {
    const { kind, opcode, data, rows, piece } = step;
    const { start, stride } = KERNELS[opcode].table;
    const cell = (row, column) =>
      piece?.stored?.[row * stride + column] ?? data[start - HEADER_WORDS + row * stride + column];
    top += liftOf(step);
    if (kind === 'leave') points.pop();
    const registers = { point: points.at(-1), first: stack[top], second: stack[top + 1] };
    let row;
    stack[top] = walk((graphs[opcode] ??= KERNELS[opcode].outputs('distance')), {
      source({ from, value, offset, column, register, plane }, _unit, index) {
        if (from === 'row') return cell(row, column);
        if (from === 'lookup') return cell(Math.min(Math.max(index, 0), rows - 1), column);
        return (
          value ?? (from === 'word' ? data[offset - HEADER_WORDS] : registers[register][plane])
        );
      },
      operate: (operation, args) => OPERATIONS[operation](...args),
      fold(state, next) {
        for (row = 0; row < rows; row++) state = next(state);
        return state;
      },
    });
    if (kind === 'enter') points.push(stack[top]);
  }
  return stack[1][0];
}
