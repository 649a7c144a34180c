import type { ReactNode } from 'react';

import { FALSE_COLORS } from '../../../../shared/protocol/display';
import { useViewport } from '../view-store';
import { Scale } from './scale';

const { colors, leastNits } = FALSE_COLORS;
const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** Every other colour has a figure. */
const MARKS = colors.flatMap((_, i) => (i % 2 === 0 ? [compact.format(leastNits * 10 ** i)] : []));

export function LuminanceLegend(): ReactNode {
  const isShown = useViewport(({ view }) => view?.debugView === 'luminance' && !view.section);
  if (!isShown) return null;
  return (
    <aside className="slice-legend" aria-label="Luminance legend">
      <strong>Luminance, in nits</strong>
      <Scale stops={colors.join(', ')} marks={MARKS} />
      <p>Before exposure and bloom</p>
    </aside>
  );
}
