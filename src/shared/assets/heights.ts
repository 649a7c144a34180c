import { type Heights, sharedFloats } from './digests';
import type { Recipes } from './recipes';

/** From 0 to 1, row by row from the top. */
export interface Greys {
  readonly width: number;
  readonly height: number;
  readonly values: Float32Array;
}

/**
 * Gives each row this many samples, and turns the picture so that rows become columns. The first and
 * the last stay on the edges. Each is the mean of the pixels around it, so fine patterns do not alias.
 */
function resampledAndTurned({ width, height, values }: Greys, count: number): Greys {
  const turned = new Float32Array(count * height);
  const step = (width - 1) / (count - 1);
  const reach = Math.max(step, 1);
  for (let sample = 0; sample < count; sample++) {
    const centre = sample * step;
    const first = Math.max(Math.ceil(centre - reach), 0);
    const last = Math.min(Math.floor(centre + reach), width - 1);
    for (let row = 0; row < height; row++) {
      let [sum, weights] = [0, 0];
      for (let x = first; x <= last; x++) {
        const weight = 1 - Math.abs(x - centre) / reach;
        sum += weight * values[row * width + x];
        weights += weight;
      }
      turned[sample * height + row] = sum / weights;
    }
  }
  return { width: height, height: count, values: turned };
}

/** A table has at most 2^24 rows. */
const MOST_ALONG_A_SQUARE = 4096;

export function heightsOf(image: Greys, wanted: Recipes['heights']): Heights {
  const aspect = image.height / image.width;
  const share = Math.min(MOST_ALONG_A_SQUARE / Math.sqrt(image.values.length), 1);
  const along = (pixels: number, most: number): number =>
    Math.max(Math.floor(Math.min(share * pixels, most)), 2);
  const columns = along(image.width, wanted.columns);
  const rows = along(image.height, wanted.rows ?? wanted.columns * aspect);
  const table = sharedFloats(columns * rows);
  table.set(resampledAndTurned(resampledAndTurned(image, columns), rows).values);

  let [highest, across, down] = [0, 0, 0];
  table.forEach((value, i) => {
    highest = Math.max(highest, value);
    if (i % columns > 0) across = Math.max(across, Math.abs(value - table[i - 1]));
    if (i >= columns) down = Math.max(down, Math.abs(value - table[i - columns]));
  });
  return { table, columns, rows, aspect, highest, steps: [across, down], notes: [] };
}
