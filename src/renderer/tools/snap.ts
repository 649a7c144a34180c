/** Steps that are round in the user's units, and a few pixels long wherever the view is. */
import { type LengthUnit, METRES_PER, tidy } from '../../shared/document/units';
import type { Vector } from '../../shared/geometry/vector';
import type { Bench, Pointer } from './bench';

/** In pixels: the shortest step with snapping on, and with it off, which only keeps numbers short. */
const GRID_PIXELS = 4;
const FREE_PIXELS = 0.05;

/** The least round length of at least these metres: 1 or 5 times a power of ten, or halves of an inch. */
export function roundLength(metres: number, unit: LengthUnit): number {
  if (unit === 'in' || unit === 'ft') {
    const base = unit === 'ft' && metres > 4 * METRES_PER.in ? METRES_PER.ft : METRES_PER.in;
    return tidy(base * 2 ** Math.ceil(Math.log2(metres / base)));
  }
  const power = 10 ** Math.floor(Math.log10(metres));
  return tidy(power * [1, 5, 10].find((factor) => factor * power >= metres)!);
}

export function snapped(value: number, step: number): number {
  return tidy(Math.round(value / step) * step);
}

/** In metres, for things at `point`. */
export function gridStepAt(bench: Bench, point?: Vector): number {
  const pixel = bench.lens().pixelAt(point);
  return bench.settings().gridStep ?? roundLength(GRID_PIXELS * pixel, bench.work().units);
}

/** Ctrl turns snapping the other way for as long as it is held. */
export function snapsToGrid(bench: Bench, { ctrl = false }: Pointer): boolean {
  return bench.settings().gridSnap !== ctrl;
}

export function stepAt(bench: Bench, point: Vector, pointer: Pointer): number {
  return snapsToGrid(bench, pointer)
    ? gridStepAt(bench, point)
    : fineStep(bench.lens().pixelAt(point));
}

/** Far below what a pixel of this size shows. */
export function fineStep(pixel: number): number {
  return 10 ** Math.floor(Math.log10(5 * FREE_PIXELS * pixel));
}

export function angleStepOf(bench: Bench, { ctrl = false }: Pointer): number {
  const { angleSnap, angleStep } = bench.settings();
  return angleSnap !== ctrl ? angleStep : 0.1;
}
