import { pathToFileURL } from 'node:url';

import { net, protocol } from 'electron';

import { PAGE_HEADERS, pageFileAt } from '../page-policy';

const SCHEME = 'kiln';
export const PAGE_ADDRESS = `${SCHEME}://editor/`;

/** Before `ready`. WebGPU needs a secure context. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true } },
  ]);
}

export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const path = url.startsWith(PAGE_ADDRESS) ? pageFileAt(new URL(url).pathname) : undefined;
    const file = path && (await net.fetch(pathToFileURL(path).href).catch(() => undefined));
    if (!file) return new Response(null, { status: 404 });
    const headers = new Headers(file.headers);
    for (const [name, value] of Object.entries(PAGE_HEADERS)) headers.set(name, value);
    return new Response(file.body, { headers });
  });
}
