import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

import type { Port } from '../../shared/protocol/port';
import { messageOf } from '../../shared/refusal';
import { Dock } from './chrome/dock';
import { MenuBar } from './chrome/menu-bar';
import { StatusBar } from './chrome/status-bar';
import { Toast } from './chrome/toast';
import { ContextMenu } from './controls/context-menu';
import { Dialogs } from './dialogs/dialogs';
import { shell } from './host-port';
import { greetHost, startSession } from './session';
import { onNativeMenu, onShortcut } from './shortcuts';
import { useEditor } from './store';
import { showCanvasView, startCanvasView } from './viewport/canvas-view';

/** The panels wait no longer than this for the GPU and the host. */
const LONGEST_BLANK_MS = 500;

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

function show(): void {
  // At once, since the view takes its size from the canvas, and the dock its layout from the host.
  flushSync(() => createRoot(document.getElementById('root')!).render(<Editor />));
  window.addEventListener('keydown', onShortcut);
  shell?.onMenu(onNativeMenu);
}

/**
 * It greets the host first, which then sends the world while the panels are being made.
 * Each promise gives nothing if that cannot be had.
 */
export async function startEditor(
  device: Promise<GPUDevice | undefined>,
  port: Promise<Port | undefined>,
): Promise<void> {
  useEditor.subscribe(
    ({ status }) =>
      (document.title = status ? `${status.dirty ? '• ' : ''}${status.title} – Kiln` : 'Kiln'),
  );
  const started = device.then(startCanvasView);
  const greeted = started.then(async (viewer) => viewer && greetHost(viewer, await port));
  const impatience = new Promise((resolve) => setTimeout(resolve, LONGEST_BLANK_MS));
  await Promise.race([greeted, impatience]).catch(() => undefined);
  show();
  await Promise.all([started, greeted])
    .then(([viewer, greeting]) => {
      if (viewer) showCanvasView(viewer);
      return greeting && startSession(greeting);
    })
    .catch((error: unknown) => {
      useEditor.setState({
        outage: { title: 'The editor could not start', advice: messageOf(error) },
      });
    });
}
