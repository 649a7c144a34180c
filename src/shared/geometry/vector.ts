export type Vector = readonly [x: number, y: number, z: number];

export const ORIGIN: Vector = [0, 0, 0];

export const UP: Vector = [0, 1, 0];
export const DOWN: Vector = [0, -1, 0];

/** In one degree. */
export const RADIANS = Math.PI / 180;

export function perAxis(component: (axis: 0 | 1 | 2) => number): Vector {
  return [component(0), component(1), component(2)];
}

export function add(a: Vector, b: Vector): Vector {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vector, b: Vector): Vector {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scaled(a: Vector, factor: number): Vector {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

/** `from + way · times`. */
export function along(from: Vector, way: Vector, times: number): Vector {
  return [from[0] + way[0] * times, from[1] + way[1] * times, from[2] + way[2] * times];
}

export function between(from: Vector, to: Vector, share: number): Vector {
  return [
    from[0] + (to[0] - from[0]) * share,
    from[1] + (to[1] - from[1]) * share,
    from[2] + (to[2] - from[2]) * share,
  ];
}

export function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function magnitude(a: Vector): number {
  return Math.sqrt(dot(a, a));
}

/** The zero vector stays zero. */
export function normalized(a: Vector): Vector {
  return scaled(a, 1 / (magnitude(a) || 1));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Rises from 0 at `from` to 1 at `to`, and is level at both. */
export function smoothStep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}
