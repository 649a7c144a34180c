import type { Table } from '../../definition';
import { RATIO, type Scalar } from '../../maths/scalar';

export const SAMPLE_COLUMNS = { sample: RATIO };

/** One axis of a cell: the rows between its two samples, and the way from the first to the second. */
export type Between = readonly [stride: Scalar | number, share: Scalar];

/** Linear along each axis, within the cell whose first sample is in this row. */
export function interpolated(
  table: Table<'sample'>,
  row: Scalar,
  axes: readonly Between[],
): Scalar {
  if (axes.length === 0) return table.at(row).sample;
  const [[stride, share], ...rest] = axes;
  const low = interpolated(table, row, rest);
  return interpolated(table, row.plus(stride), rest).minus(low).times(share).plus(low);
}
