import type { FileShape } from './file-shape';
import { heightmap } from './heightmap';
import { mesh } from './mesh';
import { svg } from './svg';
import { svgRevolve } from './svg-revolve';
import { text } from './text';

export const SHAPES_FROM_FILES: readonly FileShape[] = [text, svg, svgRevolve, heightmap, mesh];
