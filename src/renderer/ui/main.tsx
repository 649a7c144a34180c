import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import 'dockview-react/dist/styles/dockview.css';
import './styles/base.css';
import './styles/chrome.css';
import './styles/panels.css';
import './styles/controls.css';
import './styles/dialogs.css';
import './styles/outliner.css';
import './styles/inspector.css';
import './styles/look.css';
import './styles/library.css';
import './styles/timeline.css';
import './styles/tools.css';
import './styles/slice.css';
import './styles/play.css';
import './styles/views.css';

import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';

import { messageOf } from '../../shared/refusal';
import { Dock } from './chrome/dock';
import { MenuBar } from './chrome/menu-bar';
import { StatusBar } from './chrome/status-bar';
import { Toast } from './chrome/toast';
import { ContextMenu } from './controls/context-menu';
import { Dialogs } from './dialogs/dialogs';
import { shell } from './host-port';
import { startSession } from './session';
import { onNativeMenu, onShortcut } from './shortcuts';
import { useEditor } from './store';
import { startCanvasView } from './viewport/canvas-view';

function Editor(): ReactNode {
  return (
    <>
      {!shell && <MenuBar />}
      <Dock />
      <StatusBar />
      <Toast />
      <Dialogs />
      <ContextMenu />
    </>
  );
}

createRoot(document.getElementById('root')!).render(<Editor />);
useEditor.subscribe(
  ({ status }) =>
    (document.title = status ? `${status.dirty ? '• ' : ''}${status.title} – Kiln` : 'Kiln'),
);
window.addEventListener('keydown', onShortcut);
shell?.onMenu(onNativeMenu);
startCanvasView()
  .then((viewer) => viewer && startSession(viewer))
  .catch((error: unknown) => {
    useEditor.setState({
      outage: { title: 'The editor could not start', advice: messageOf(error) },
    });
  });
