import { dot, perAxis, scaled, type Vector } from '../geometry/vector';

/** What each linear sRGB primary adds to luminance. */
const LUMINANCE: Vector = [0.2126, 0.7152, 0.0722];

/** In sRGB, from `#rgb` or `#rrggbb`. */
export function bytesOfColor(hex: string): Vector {
  const digits = (hex.length - 1) / 3;
  return perAxis(
    (i) =>
      (255 * parseInt(hex.slice(1 + i * digits, 1 + (i + 1) * digits), 16)) / (16 ** digits - 1),
  );
}

/** From sRGB, both from 0 to 1. */
export function linearOfStored(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** The reverse of `linearOfStored`. */
export function storedOfLinear(value: number): number {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
}

export function linearColor(hex: string): Vector {
  const bytes = bytesOfColor(hex);
  return perAxis((i) => linearOfStored(bytes[i] / 255));
}

/** The reverse of `linearColor`, for parts from 0 to 1. */
export function hexOf(color: Vector): string {
  return `#${color
    .map(storedOfLinear)
    .map((value) =>
      Math.round(255 * value)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
}

export function luminanceOf(color: Vector): number {
  return dot(color, LUMINANCE);
}

/** Light of this hue and of exactly this luminance. Black has no hue, and counts as white. */
export function tinted(hex: string, luminance: number): Vector {
  const color = linearColor(hex);
  const own = luminanceOf(color);
  return own > 0 ? scaled(color, luminance / own) : perAxis(() => luminance);
}
