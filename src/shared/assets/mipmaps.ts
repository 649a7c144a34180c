/** An image with all of its mipmaps. Each pixel of one is the mean of what it covers in the one before. */
import { linearOfStored, luminanceOf } from '../document/color';
import { MATERIAL_LIMITS } from '../limits';
import type { ImageUse } from '../materials/maps';
import type { Texels } from '../protocol/materials';

export interface Rgba {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => linearOfStored(byte / 255));

/** Fine enough for each of sRGB's darkest steps. */
const STEPS = 2 ** 14;

/** The byte that is nearest to each step of linear light. */
const STORED = new Uint8Array(STEPS + 1);
for (let byte = 1; byte < 256; byte++)
  STORED.fill(byte, Math.round((STEPS * (LINEAR[byte - 1] + LINEAR[byte])) / 2));

const AS_THEY_ARE = Float32Array.from({ length: 256 }, (_, byte) => byte / 255);

function premultiply(data: Uint8Array): void {
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 255) continue;
    for (let i = at; i < at + 3; i++)
      data[i] = STORED[Math.round((STEPS * LINEAR[data[i]] * data[at + 3]) / 255)];
  }
}

/** So that only averaging shortens them. 128 is zero. */
function normalize(data: Uint8Array): void {
  for (let at = 0; at < data.length; at += 4) {
    const [x, y, z] = [data[at] - 128, data[at + 1] - 128, Math.max(data[at + 2] - 128, 1)];
    const scale = 127 / Math.sqrt(x * x + y * y + z * z);
    data[at] = 128.5 + scale * x;
    data[at + 1] = 128.5 + scale * y;
    data[at + 2] = 128.5 + scale * z;
  }
}

/** An odd side is not cut short: its pixels are shared between the two that cover them. */
function halved({ width, height, data }: Rgba, isColor: boolean): Rgba {
  const [columns, rows] = [Math.max(width >> 1, 1), Math.max(height >> 1, 1)];
  const [wide, tall] = [width / columns, height / rows];
  const values = isColor ? LINEAR : AS_THEY_ARE;
  const made = new Uint8Array(4 * columns * rows);
  const sums = new Float64Array(4);
  for (let row = 0, to = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, to += 4) {
      const [top, bottom] = [row * tall, Math.min((row + 1) * tall, height)];
      const [left, right] = [column * wide, Math.min((column + 1) * wide, width)];
      sums[0] = sums[1] = sums[2] = sums[3] = 0;
      for (let y = Math.floor(top); y < bottom; y++) {
        const ofRow = (Math.min(y + 1, bottom) - Math.max(y, top)) / (wide * tall);
        for (let x = Math.floor(left); x < right; x++) {
          const share = ofRow * (Math.min(x + 1, right) - Math.max(x, left));
          const from = 4 * (y * width + x);
          for (let i = 0; i < 3; i++) sums[i] += share * values[data[from + i]];
          sums[3] += share * data[from + 3];
        }
      }
      for (let i = 0; i < 3; i++)
        made[to + i] = isColor ? STORED[Math.round(STEPS * sums[i])] : Math.round(255 * sums[i]);
      made[to + 3] = Math.round(sums[3]);
    }
  }
  return { width: columns, height: rows, data: made };
}

/** It changes the image's own bytes. Levels that are larger than a view keeps are left out. */
export function texelsOf(image: Rgba, use: ImageUse): Texels {
  if (use === 'color') premultiply(image.data);
  if (use === 'normal') normalize(image.data);
  const all = [image];
  while (all.at(-1)!.data.length > 4) all.push(halved(all.at(-1)!, use === 'color'));
  const kept = all.filter(
    ({ width, height }) => Math.max(width, height) <= MATERIAL_LIMITS.keptSide,
  );
  const [red, green, blue, alpha] = all.at(-1)!.data;
  return {
    width: kept[0].width,
    height: kept[0].height,
    levels: kept.map(({ data }) => data),
    mean: (luminanceOf([LINEAR[red], LINEAR[green], LINEAR[blue]]) * 255) / Math.max(alpha, 1),
  };
}
