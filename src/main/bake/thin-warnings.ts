import type { ThinFeature } from '../../shared/mesh/thin-features';
import { counted, rounded } from '../../shared/wording';

const MOST_NAMED = 12;

/** With this many, even a slanting rod holds samples all along. */
const CELLS_ACROSS = 2;

/** A sentence for each shape with a feature that the cell cannot hold, the thinnest first. */
export function thinWarnings(
  features: readonly ThinFeature[],
  labels: readonly string[],
  cell: number,
): string[] {
  const sorted = features.toSorted((a, b) => a.thickness - b.thickness || a.source - b.source);
  const warnings = sorted.slice(0, MOST_NAMED).map(({ source, kind, thickness, position }) => {
    const place = position.map((coordinate) => rounded(coordinate)).join(', ');
    const [what, fate] =
      kind === 'solid' ? ['is', 'torn or missing'] : ['leaves a gap that is', 'closed'];
    return (
      `${labels[source]} ${what} too thin for a cell of ${cell} m, and may be ${fate}: ` +
      `${rounded(thickness, 2)} m near [${place}]. Make it ${rounded(CELLS_ACROSS * cell)} m, ` +
      `or lower "cell" to ${rounded(thickness / CELLS_ACROSS, 2)}.`
    );
  });
  const rest = sorted.length - warnings.length;
  return rest > 0 ? [...warnings, `${counted(rest, 'more shape')} with thin features`] : warnings;
}
