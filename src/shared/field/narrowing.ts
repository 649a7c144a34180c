/** Shortens one shape's table for a region, as the pruner shortens a tape. */
import { dot, perAxis, subtract, type Vector } from '../geometry/vector';
import type { Ball } from './definition';
import { type Instruction, instruction, SCALE_WORD } from './tape';

/** A table this short costs less to run than to shorten. */
export const FEW_ROWS = 12;

/**
 * @param region As the instruction's point register has it, with a radius in the field's units.
 * @param reach Values farther than this from zero need only stay so, on the same side.
 */
export function narrowed(step: Instruction, region: Ball, reach: number): Instruction {
  if (step.kind !== 'shape') return step;
  const { data, detail, piece } = step;
  const { definition } = detail;
  const { name, kernel = name, columns = {} } = definition;
  if (!definition.narrow || !piece?.rows) return step;

  // The data begin with the frame: its origin, three rows and a scale.
  const triple = (i: number): Vector => perAxis((axis) => data[3 * i + axis]);
  const [offset, scale] = [subtract(region.centre, triple(0)), data[SCALE_WORD]];
  const centre = perAxis((axis) => dot(triple(1 + axis), offset));
  const rows = definition.narrow(piece, { centre, radius: region.radius / scale }, reach / scale);
  if (rows.length >= step.rows) return step;

  const names = Object.keys(columns);
  const words = data.slice(0, data.length - step.rows * names.length);
  for (const row of rows) for (const column of names) words.push(row[column]);
  return instruction('shape', kernel, words, detail, rows.length, { ...piece, rows });
}
