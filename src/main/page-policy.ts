import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

import { lookup } from 'mrmime';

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

/** It is read in one go: a stream would wait between its parts for a host that is busy opening a world. */
export function readPageFile(
  pathname: string,
): { bytes: Buffer<ArrayBuffer>; type: string } | undefined {
  const path = pageFileAt(pathname);
  if (!path) return undefined;
  try {
    return { bytes: readFileSync(path), type: lookup(path) ?? 'application/octet-stream' };
  } catch {
    return undefined;
  }
}
