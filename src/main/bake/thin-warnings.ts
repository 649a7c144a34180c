import type { Source } from '../../shared/field/program';
import type { ThinFeature } from '../../shared/mesh/thin-features';
import { counted, rounded } from '../../shared/wording';

const MOST_NAMED = 12;

/** With this many, even a slanting rod holds samples all along. */
const CELLS_ACROSS = 2;

/** With this many, a round rod or hole also keeps over nine tenths of its volume. */
const CELLS_ACROSS_ROUND = 3;

/** A cell finer by more than this costs thousands of times the triangles, and is no advice. */
const MOST_REFINEMENT = 64;

function warningOf(
  { kind, thickness, position, round }: ThinFeature,
  { label, cuts }: Source,
  cell: number,
): string {
  const subject =
    kind === 'gap' ? 'leaves a gap that is' : cuts ? 'leaves a wall that is' : 'has a part that is';
  const fate = kind === 'gap' ? 'narrowed or closed' : 'shrunken, torn or missing';
  const place = position.map((coordinate) => rounded(coordinate)).join(', ');
  const across = round ? CELLS_ACROSS_ROUND : CELLS_ACROSS;
  const finer = thickness / across;
  const otherwise =
    finer * MOST_REFINEMENT >= cell ? `, or lower "cell" to ${rounded(finer, 2)}` : '';
  return (
    `${label} ${subject} too thin for a cell of ${cell} m, and may be ${fate}: ` +
    `${rounded(thickness, 2)} m near [${place}]. Make it ${rounded(across * cell)} m${otherwise}.`
  );
}

/** A sentence for each shape with a feature that the cell cannot hold, the thinnest first. */
export function thinWarnings(
  features: readonly ThinFeature[],
  sources: { at(number: number): Source | undefined },
  cell: number,
): string[] {
  const sorted = features.toSorted((a, b) => a.thickness - b.thickness || a.source - b.source);
  const warnings = sorted
    .slice(0, MOST_NAMED)
    .map((feature) => warningOf(feature, sources.at(feature.source)!, cell));
  const rest = sorted.length - warnings.length;
  return rest > 0 ? [...warnings, `${counted(rest, 'more shape')} with thin features`] : warnings;
}
