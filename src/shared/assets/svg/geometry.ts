/** An SVG's lengths, transforms, viewports and basic shapes. */
import svgpath from 'svgpath';

import { type Affine, affineOf, IDENTITY } from '../../geometry/affine';
import { hypot } from '../../geometry/portable';
import { Refusal } from '../../refusal';
import { quoted } from '../../wording';
import type { Element } from './elements';

/** The width and the height that percentages are of, in user units. */
export type Viewport = readonly [number, number];

export const METRES_PER_PIXEL = 0.0254 / 96;

const PIXELS = new Map(
  Object.entries({
    '': 1,
    px: 1,
    in: 96,
    cm: 96 / 2.54,
    mm: 9.6 / 2.54,
    q: 2.4 / 2.54,
    pt: 96 / 72,
    pc: 16,
    em: 16,
  }),
);
const NUMBER = /[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/gi;

function numbersIn(text = ''): number[] {
  return text.match(NUMBER)?.map(Number) ?? [];
}

/** In user units. Nothing if it is left to a default. */
export function lengthOf(text: string | undefined, whole: number): number | undefined {
  if (text === undefined || /^\s*(auto)?$/.test(text)) return undefined;
  const unit = text
    .trim()
    .replace(new RegExp(`^${NUMBER.source}`, 'i'), '')
    .toLowerCase();
  const length = parseFloat(text) * (unit === '%' ? whole / 100 : (PIXELS.get(unit) ?? NaN));
  if (Number.isFinite(length)) return length;
  throw new Refusal(`${quoted(text)} is not a length`);
}

export function transformOf(text: string | undefined): Affine {
  if (!text) return IDENTITY;
  const corners: number[][] = [];
  svgpath('M0 0L1 0L0 1')
    .transform(text)
    .iterate(([, ...corner]) => void corners.push(corner));
  const [[x, y], right, down] = corners;
  return {
    ...IDENTITY,
    x: [right[0] - x, right[1] - y, 0],
    y: [down[0] - x, down[1] - y, 0],
    origin: [x, y, 0],
  };
}

/**
 * How an `svg` or a `symbol` holds its content.
 * @param outer Missing for the outermost, whose size is its `viewBox`'s unless it has a length.
 */
export function viewOf(
  attributes: Element['attributes'],
  outer: Viewport | undefined,
): { affine: Affine; viewport: Viewport } {
  const box = numbersIn(attributes.viewBox);
  const hasBox = box.length === 4 && box[2] > 0 && box[3] > 0;
  const own: Viewport = hasBox ? [box[2], box[3]] : [300, 150];
  const given = [attributes.width, attributes.height].map((text, i) =>
    !outer && text?.endsWith('%') ? undefined : lengthOf(text, outer?.[i] ?? 0),
  );
  const fitted = hasBox ? (given[0] ?? NaN) / own[0] || (given[1] ?? NaN) / own[1] || 1 : 1;
  const [width, height] = given.map((length, i) => length ?? outer?.[i] ?? fitted * own[i]);
  if (!hasBox) return { affine: IDENTITY, viewport: [width, height] };

  const fit = attributes.preserveAspectRatio ?? '';
  const stretched = [width / own[0], height / own[1]];
  const even = (fit.includes('slice') ? Math.max : Math.min)(...stretched);
  const scales = fit.includes('none') ? stretched : [even, even];
  const [x, y] = ['x', 'Y'].map((axis, i) => {
    const share = fit.includes(`${axis}Min`) ? 0 : fit.includes(`${axis}Max`) ? 1 : 0.5;
    return share * ([width, height][i] - scales[i] * own[i]) - scales[i] * box[i];
  });
  return {
    affine: affineOf({ scale: [scales[0], scales[1], 1], position: [x, y, 0] }),
    viewport: own,
  };
}

function roundedBox([x, y, width, height]: readonly number[], rx: number, ry: number): string {
  if (!(width > 0 && height > 0)) return '';
  const [across, down] = [width - 2 * rx, height - 2 * ry];
  const corner = (dx: number, dy: number): string => `a${rx} ${ry} 0 0 1 ${dx * rx} ${dy * ry}`;
  return (
    `M${x + rx} ${y}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}` +
    `h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`
  );
}

/** Nothing for an element that is no shape. */
export function pathDataOf(
  { name, attributes }: Element,
  [wide, high]: Viewport,
): string | undefined {
  const along = (key: string): number | undefined =>
    lengthOf(
      attributes[key],
      key === 'r' ? hypot(wide, high) / Math.SQRT2 : /y|height/.test(key) ? high : wide,
    );
  const lengths = (...keys: string[]): number[] => keys.map((key) => along(key) ?? 0);
  const radii = (): number[] => [along('rx') ?? along('ry') ?? 0, along('ry') ?? along('rx') ?? 0];
  switch (name) {
    case 'path':
      return attributes.d ?? '';
    case 'rect': {
      const box = lengths('x', 'y', 'width', 'height');
      const [rx, ry] = radii().map((radius, i) => Math.min(Math.max(radius, 0), box[2 + i] / 2));
      return rx * ry > 0 ? roundedBox(box, rx, ry) : roundedBox(box, 0, 0);
    }
    case 'circle':
    case 'ellipse': {
      const [x, y] = lengths('cx', 'cy');
      const [rx, ry] = name === 'circle' ? lengths('r', 'r') : radii();
      return roundedBox([x - rx, y - ry, 2 * rx, 2 * ry], rx, ry);
    }
    case 'line':
      return `M${lengths('x1', 'y1', 'x2', 'y2').join(' ')}`;
    case 'polyline':
    case 'polygon': {
      const numbers = numbersIn(attributes.points);
      const pairs = numbers.slice(0, numbers.length & ~1).join(' ');
      return pairs && `M${pairs}${name === 'polygon' ? 'z' : ''}`;
    }
    default:
      return undefined;
  }
}
