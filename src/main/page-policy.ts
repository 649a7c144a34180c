import { join, sep } from 'node:path';

import { PAGE_FOLDER } from './paths';

/** The page runs its own scripts alone, and reaches nothing but its host. Monaco needs inline styles. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "img-src 'self' data:",
  'media-src blob:',
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Sent with every file of the page, by the server and by the Electron shell alike. */
export const PAGE_HEADERS: Readonly<Record<string, string>> = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/** The file behind a URL's path. Nothing if the path is malformed or leads out of the page's folder. */
export function pageFileAt(pathname: string): string | undefined {
  try {
    const path = join(PAGE_FOLDER, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
    return path.startsWith(PAGE_FOLDER + sep) ? path : undefined;
  } catch {
    return undefined;
  }
}
