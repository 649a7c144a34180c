/** The few signs that a badge needs, as lines. Each stands in a box 4 wide and 8 high, with y down. */
export type Point = readonly [x: number, y: number];

/** Clockwise from the right, in degrees. */
function arc([x, y]: Point, [across, down]: Point, from: number, to: number): Point[] {
  const steps = Math.ceil(Math.abs(to - from) / 30);
  return Array.from({ length: steps + 1 }, (_, i) => {
    const turn = ((from + ((to - from) * i) / steps) * Math.PI) / 180;
    return [x + across * Math.cos(turn), y + down * Math.sin(turn)];
  });
}

function line(...values: number[]): Point[] {
  return values.flatMap((x, i): Point[] => (i % 2 === 0 ? [[x, values[i + 1]]] : []));
}

const SIX = [[...arc([3.4, 5], [3.4, 5], 270, 180), ...arc([2, 5.6], [2, 2.4], 180, -180)]];

const SIGNS: Readonly<Record<string, readonly Point[][]>> = {
  0: [arc([2, 4], [2.1, 4], 0, 360)],
  1: [line(0.6, 1.5, 2.5, 0, 2.5, 8)],
  2: [[...arc([2, 2.1], [1.9, 2.1], 190, 395), ...line(0, 8, 4, 8)]],
  3: [[...arc([1.9, 1.9], [1.8, 1.9], 205, 450), ...arc([1.9, 5.9], [2.1, 2.1], 270, 515)]],
  4: [line(3.1, 8, 3.1, 0, -0.2, 5.7, 4.3, 5.7)],
  5: [[...line(3.7, 0, 0.6, 0), ...arc([1.8, 5.5], [2.2, 2.5], 230, 505)]],
  6: SIX,
  7: [line(0, 0, 4, 0, 1.2, 8)],
  8: [arc([2, 1.9], [1.8, 1.9], 0, 360), arc([2, 5.9], [2.1, 2.1], 0, 360)],
  9: SIX.map((points) => points.map(([x, y]): Point => [4 - x, 8 - y])),
  '.': [line(0.3, 7.8, 0.3, 8)],
  '+': [line(0, 4.2, 4, 4.2), line(2, 2.2, 2, 6.2)],
  c: [arc([2.1, 5.3], [2.1, 2.7], 45, 315)],
  m: [
    line(0, 2.7, 0, 8),
    ...[1.5, 4.5].map((x) => [...arc([x, 4.4], [1.5, 1.8], 180, 360), ...line(x + 1.5, 8)]),
  ],
};

const ADVANCES: Readonly<Record<string, number>> = { ' ': 2.4, '.': 2.6, c: 5.6, m: 8.2 };
const [ADVANCE, BETWEEN] = [6.2, 2.2];

export const LETTER_HEIGHT = 8;

export function widthOf(text: string): number {
  return [...text].reduce((sum, sign) => sum + (ADVANCES[sign] ?? ADVANCE), -BETWEEN);
}

/** A sign that it lacks is left blank. */
export function linesOf(text: string, [left, top]: Point, size: number): Point[][] {
  return [...text].flatMap((sign, i) => {
    const before = widthOf(text.slice(0, i)) + BETWEEN;
    return (SIGNS[sign] ?? []).map((points) =>
      points.map(([x, y]): Point => [left + (before + x) * size, top + y * size]),
    );
  });
}
