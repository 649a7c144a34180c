import type { IDockviewPanelProps } from 'dockview-react';
import { lazy, type ReactNode, Suspense } from 'react';

import { useIsVisible } from '../controls/panel-parts';

/** Its language service loads only for those who open the panel. */
const SourceEditor = lazy(() => import('./source-editor'));

export function SourcePanel({ api }: IDockviewPanelProps): ReactNode {
  return (
    <Suspense>
      <SourceEditor isVisible={useIsVisible(api)} />
    </Suspense>
  );
}
