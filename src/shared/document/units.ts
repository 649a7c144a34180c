/** Shows numbers in the user's units, and reads what the user types. A document is in metres. */
import jsep from 'jsep';

export const LENGTH_UNITS = ['mm', 'cm', 'm', 'km', 'in', 'ft'] as const;
export type LengthUnit = (typeof LENGTH_UNITS)[number];

export const METRES_PER: Readonly<Record<LengthUnit, number>> = {
  mm: 0.001,
  cm: 0.01,
  m: 1,
  km: 1000,
  in: 0.0254,
  ft: 0.3048,
};

/** What each name that may follow a number is worth. */
type UnitTable = Readonly<Record<string, number>>;

const LENGTHS: UnitTable = { ...METRES_PER, um: 1e-6, µm: 1e-6, '"': 0.0254, "'": 0.3048 };
const ANGLES: UnitTable = { '°': 1, deg: 1, rad: 180 / Math.PI, turn: 360 };

/** Without the noise that converting leaves in the last digits. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12)) || 0;
}

/** To `digits` significant digits, but never rounding the whole part. It reads back as typed. */
export function formatNumber(value: number, digits = 5): string {
  const whole = Math.abs(value) >= 10 ** digits;
  return String(
    Math.abs(value) < 1e-9 ? 0 : Number(whole ? value.toFixed() : value.toPrecision(digits)),
  );
}

/** Such as "12.5 mm". */
export function formatLength(metres: number, unit: LengthUnit, digits = 5): string {
  return `${formatNumber(metres / METRES_PER[unit], digits)} ${unit}`;
}

/** To two digits, in the metric unit that suits it, such as "4.5 cm". */
export function shortLength(metres: number): string {
  return formatLength(metres, metres < 0.00995 ? 'mm' : metres < 0.995 ? 'cm' : 'm', 2);
}

/** A value, and the power of the unit in it: 0 for a bare number. */
type Quantity = readonly [value: number, power: number];

const INVALID: Quantity = [NaN, 0];

function evaluate(node: jsep.Expression, units: readonly number[], bare: number): Quantity {
  const part = node as jsep.CoreExpression;
  if (part.type === 'Literal') return typeof part.value === 'number' ? [part.value, 0] : INVALID;
  if (part.type === 'Identifier')
    return part.name === 'pi' ? [Math.PI, 0] : [units[Number(part.name.slice(1))] ?? NaN, 1];
  if (part.type === 'UnaryExpression' && '+-'.includes(part.operator)) {
    const [value, power] = evaluate(part.argument, units, bare);
    return [part.operator === '-' ? -value : value, power];
  }
  if (part.type !== 'BinaryExpression') return INVALID;
  const [[a, m], [b, n]] = [part.left, part.right].map((side) => evaluate(side, units, bare));
  if (part.operator === '*') return [a * b, m + n];
  if (part.operator === '/') return [a / b, m - n];
  if (part.operator !== '+' && part.operator !== '-') return INVALID;
  if (m !== n && (m + n !== 1 || m * n !== 0)) return INVALID;
  const [left, right] = [m < n ? a * bare : a, n < m ? b * bare : b];
  return [part.operator === '+' ? left + right : left - right, Math.max(m, n)];
}

/** @param bare What a number without a unit is worth. */
function parse(text: string, table: UnitTable, bare: number): number | undefined {
  const units: number[] = [];
  const sum = text
    .toLowerCase()
    .replaceAll(',', '.')
    .replaceAll('−', '-')
    .replaceAll('×', '*')
    // "5 ft 3 in" is one length, so a sign before it belongs to both parts.
    .replace(/([\d.]+\s*(?:[a-df-zµ]+|'))\s*([\d.]+\s*(?:[a-zµ]+|"))/g, '($1+$2)')
    // A unit multiplies all that comes before it in its term, so "1/2 in" is half an inch.
    .replace(/(?!e[+-]?\d)[a-zµ]+|["'°%]/g, (name) => {
      if (name === 'pi') return name;
      return `*u${units.push(Object.hasOwn(table, name) ? table[name] : NaN) - 1}`;
    });
  try {
    const [value, power] = evaluate(jsep(sum), units, bare);
    const result = power === 0 ? value * bare : power === 1 ? value : NaN;
    return Number.isFinite(result) ? tidy(result) : undefined;
  } catch {
    return undefined;
  }
}

/** In metres, from such text as "12 mm", "1.5in", "2*3 cm" or "1,5". Nothing if it is no length. */
export function parseLength(text: string, unit: LengthUnit): number | undefined {
  return parse(text, LENGTHS, METRES_PER[unit]);
}

/** In degrees, from such text as "45°", "360/7" or "pi rad". */
export function parseAngle(text: string): number | undefined {
  return parse(text, ANGLES, 1);
}

/** From such text as "1/3" or "50%". It may end in `unit`, which changes nothing. */
export function parseNumber(text: string, unit = ''): number | undefined {
  const trimmed = text.trim();
  const bare = unit !== '' && trimmed.endsWith(unit) ? trimmed.slice(0, -unit.length) : trimmed;
  return parse(bare, { '%': 0.01 }, 1);
}
