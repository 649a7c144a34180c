/** What no page may do. The rules are the application's, so they hold for any that is ever made. */
import { app, type Session, type WebContents } from 'electron';

import { isPageAddress, PAGE_ADDRESS } from './page-scheme';

/** Play turns the camera with the mouse. Electron would grant everything else too. */
function isPermitted(page: WebContents | null, permission: string): boolean {
  return permission === 'pointerLock' && page !== null && isPageAddress(page.getURL());
}

function confineSession(session: Session): void {
  session.setPermissionRequestHandler((page, permission, answer) =>
    answer(isPermitted(page, permission)),
  );
  session.setPermissionCheckHandler(isPermitted);
  session.on('will-download', (event) => event.preventDefault());
}

function confinePage(page: WebContents): void {
  confineSession(page.session);
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-attach-webview', (event) => event.preventDefault());
  // The page reloads itself, and goes nowhere else.
  page.on('will-navigate', (event) => event.url !== PAGE_ADDRESS && event.preventDefault());
  page.on('will-frame-navigate', (event) => !event.isMainFrame && event.preventDefault());
}

/** Before `ready`. */
export function confinePages(): void {
  // This would undo the switch, without which Chromium does not start as root.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  app.on('web-contents-created', (_event, page) => confinePage(page));
}
