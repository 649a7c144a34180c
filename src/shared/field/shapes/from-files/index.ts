import type { ShapeDefinition } from '../../definition';

export const SHAPES_FROM_FILES: readonly ShapeDefinition[] = [];
