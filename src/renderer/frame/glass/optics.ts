import { linearColor } from '../../../shared/document/color';
import type { Material } from '../../../shared/document/schema';
import { ORIGIN, perAxis } from '../../../shared/geometry/vector';

/** The least that `depth` of glass lets through, as black has no logarithm. */
const DARKEST = 1e-4;

/** Per metre. Beyond it, the raster's sums would lose a far pane's thickness to rounding. */
const MOST_ABSORPTION = 1e4;

/** The values of the shaders' `Glass`. */
export function opticsOf({ color, glass }: Material): object {
  if (!glass) return { absorption: ORIGIN, ior: 0, sheet: 0 };
  const passed = linearColor(color);
  return {
    absorption: perAxis((i) =>
      Math.min(-Math.log(Math.max(passed[i], DARKEST)) / glass.depth, MOST_ABSORPTION),
    ),
    ior: glass.ior,
    sheet: glass.depth / 2,
  };
}
