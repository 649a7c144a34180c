import type { ShapeDefinition } from '../definition';

type OwnKeys = 'name' | 'summary' | 'parameters' | 'pack' | 'bounds' | 'support';

/** What a shape takes from another to pack into that one's instruction, and so add no opcode. */
export function kernelOf(shape: ShapeDefinition): Omit<ShapeDefinition, OwnKeys> {
  return { ...shape, kernel: shape.kernel ?? shape.name };
}
