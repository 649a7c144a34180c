/** The panel for the WGSL of the world's shader panes, and the banner that leads to it. */
import { CircleAlert } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import { useDocument } from '../document';
import { Action } from '../inspector/action';
import { useEditor } from '../store';
import { addView } from './additions';
import { keptText } from './shader-pane-form';
import { editPane, useEditedPane } from './view-actions';

const PaneEditor = lazy(() => import('./pane-editor'));

export function PanePanel(): ReactNode {
  const panes = useDocument((state) => state.document.shaderPanes) as
    Record<string, JsonObject> | undefined;
  const world = useEditor((state) => state.status?.path ?? '');
  const wanted = useEditedPane((state) => state.name);
  const names = Object.keys(panes ?? {}).filter((name) => panes![name].file);
  const name = names.find((each) => each === wanted) ?? names.at(0);
  if (name !== undefined)
    return (
      <Suspense>
        <PaneEditor world={world} name={name} file={panes![name].file as string} names={names} />
      </Suspense>
    );
  return (
    <div className="inspector">
      <p className="muted">This world has no shader pane with a file.</p>
      <div className="actions">
        <Action act={() => addView('shader pane')}>New shader pane</Action>
      </div>
    </div>
  );
}

/** In the viewport: the first pane whose file is broken. */
export function PaneFaultBanner(): ReactNode {
  const broken = useEditor((state) => state.status?.paneShaders)?.find(({ fault }) => fault);
  const panes = useDocument((state) => state.document.shaderPanes) as
    Record<string, JsonObject> | undefined;
  const name = Object.keys(panes ?? {}).find((each) => panes![each].file === broken?.file);
  if (!broken || name === undefined) return null;
  return (
    <div className="banner" role="alert">
      <CircleAlert size={16} />
      <div>
        <p>{broken.fault}</p>
        <p className="muted">{keptText(broken)}</p>
      </div>
      <button onClick={() => editPane(name)}>Edit</button>
    </div>
  );
}
