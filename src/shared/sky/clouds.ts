/** What a layer of clouds does to light on the whole. */
import type { Clouds } from '../document/look/sky';
import { smoothStep } from '../geometry/vector';

const DEPTH = { veil: 1, storm: 300 };

/** The optical depth of a cloud's thickest part, from underside to top. */
export function cloudDepthOf({ density }: Clouds): number {
  return DEPTH.veil * (DEPTH.storm / DEPTH.veil) ** density;
}

/** The share of a sun's beam that is left on the ground. The world stands in a gap for as long as there are gaps. */
export function cloudShadeOf(clouds: Clouds | undefined): number {
  if (!clouds) return 1;
  return 1 - smoothStep(0.55, 1, clouds.cover) * (1 - Math.exp(-cloudDepthOf(clouds) / 2));
}
