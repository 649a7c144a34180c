import type { IDockviewPanelProps } from 'dockview-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';

import { useViewport } from '../viewport/view-store';

const ShaderEditor = lazy(() => import('./shader-editor'));

/** The editor is loaded and made when the panel is first shown. */
export function ShadersPanel({ api }: IDockviewPanelProps): ReactNode {
  const status = useViewport((state) => state.shaders);
  const [wasShown, setWasShown] = useState(api.isVisible);
  useEffect(() => {
    const listener = api.onDidVisibilityChange(({ isVisible }) => isVisible && setWasShown(true));
    return () => listener.dispose();
  }, [api]);
  return <Suspense>{status && wasShown && <ShaderEditor status={status} />}</Suspense>;
}
