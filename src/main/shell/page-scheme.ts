import { protocol } from 'electron';

import { PAGE_HEADERS, readPageFile } from '../page-policy';

const SCHEME = 'kiln';
const HOST = 'editor';
export const PAGE_ADDRESS = `${SCHEME}://${HOST}/`;

/** By its parts, since Node knows no origin for a scheme of Kiln's own. */
export function isPageAddress(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol: scheme, host } = new URL(address);
  return scheme === `${SCHEME}:` && host === HOST;
}

/** Before `ready`. WebGPU needs a secure context. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Node reads the files, in an archive too, so nothing rests on what the fuses leave of `file:`. */
export function servePage(): void {
  protocol.handle(SCHEME, ({ url }) => {
    const file = isPageAddress(url) ? readPageFile(new URL(url).pathname) : undefined;
    if (!file) return new Response(null, { status: 404, headers: PAGE_HEADERS });
    return new Response(file.bytes, { headers: { ...PAGE_HEADERS, 'Content-Type': file.type } });
  });
}
