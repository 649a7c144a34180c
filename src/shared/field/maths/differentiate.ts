/** Forward differentiation, from graph to graph, so that every target gets the same gradients. */
import { apply, fold, literal, type Operation, Scalar, type Source } from './scalar';
import { walk } from './walk';

/** A derivative along one axis. `undefined` is a zero that is known, and costs nothing. */
type Slope = Scalar | undefined;

interface Dual {
  readonly value: Scalar;
  readonly slopes: readonly Slope[];
}

const AXES = [0, 1, 2];
const FLAT: readonly Slope[] = AXES.map(() => undefined);

/** Its square is still a normal float32. */
const TINY = 1e-18;

/**
 * `[value, ∂x, ∂y, ∂z]` with respect to the point register. The operand registers bring their own
 * gradients, in the three planes after their distance.
 */
export function withGradient(output: Scalar): Scalar[] {
  const [result] = walk<Dual>([output], {
    source: (source, unit, row) => ({
      value: new Scalar(source, unit, row ? [row.value] : []),
      slopes: AXES.map((axis) => seed(source, axis)),
    }),
    operate(operation, args, unit) {
      const values = args.map((arg) => arg.value);
      const value = apply(operation, unit, ...values);
      if (args.every((arg) => arg.slopes.every((slope) => !slope))) return { value, slopes: FLAT };
      const rule = chainRule(operation, values, value);
      return { value, slopes: AXES.map((axis) => rule(args.map((arg) => arg.slopes[axis]))) };
    },
    fold: (start, step) =>
      gather(fold(start.flatMap(spread), (state) => step(gather(state)).flatMap(spread))),
  });
  return spread(result);
}

function seed(source: Source, axis: number): Slope {
  if (source.from !== 'register') return undefined;
  if (source.register === 'point') return source.plane === axis ? literal(1) : undefined;
  return source.plane === 0 ? new Scalar({ ...source, plane: 1 + axis }, 0) : undefined;
}

function spread({ value, slopes }: Dual): Scalar[] {
  return [value, ...slopes.map((slope) => slope ?? literal(0, value.unit - 1))];
}

function gather(flat: Scalar[]): Dual[] {
  return Array.from({ length: flat.length / 4 }, (_, i) => ({
    value: flat[4 * i],
    slopes: flat.slice(4 * i + 1, 4 * i + 4),
  }));
}

function sum(terms: Slope[]): Slope {
  return terms.reduce((total, term) => (total && term ? total.plus(term) : (total ?? term)));
}

function product(slope: Slope, factor: Scalar): Slope {
  const isOne = slope?.origin.from === 'literal' && slope.origin.value === 1;
  return isOne ? factor : slope?.times(factor);
}

function choice(a: Scalar, b: Scalar | number, then: Slope, otherwise: Slope): Slope {
  return then || otherwise ? a.below(b).choose(then ?? 0, otherwise ?? 0) : undefined;
}

/** The result's slope along an axis, from the arguments' slopes along it. */
function chainRule(operation: Operation, x: Scalar[], result: Scalar): (d: Slope[]) => Slope {
  switch (operation) {
    case 'add':
      return sum;
    case 'subtract':
      return (d) => (d[0] && d[1] ? d[0].minus(d[1]) : (d[0] ?? d[1]?.negated()));
    case 'multiply':
    case 'dot':
      return (d) => sum(d.map((slope, i) => product(slope, x[i ^ 1])));
    case 'divide':
      return (d) => sum([d[0], product(d[1], result)?.negated()])?.over(x[1]);
    case 'negate':
      return (d) => d[0]?.negated();
    case 'abs':
      return (d) => choice(x[0], 0, d[0]?.negated(), d[0]);
    case 'min':
      return (d) => choice(x[1], x[0], d[1], d[0]);
    case 'max':
      return (d) => choice(x[0], x[1], d[1], d[0]);
    case 'selectBelow':
      return (d) => choice(x[0], x[1], d[2], d[3]);
    case 'sqrt': {
      const twice = result.max(TINY).times(2);
      return (d) => d[0]?.over(twice);
    }
    case 'length': {
      // A zero vector points along its last component: on an axis, at a centre and exactly on an
      // edge the gradient is then one-sided, not zero or NaN.
      const size = result.max(TINY);
      const direction = x.map((c, i) => (i === x.length - 1 ? c.plus(TINY) : c).over(size));
      return (d) => sum(d.map((slope, i) => product(slope, direction[i])));
    }
    case 'floor':
    case 'powerOfTwo':
    case 'exponent':
    case 'hold':
      return () => undefined;
  }
}
