import type { DocumentApi } from '../../shared/protocol/edits';
import type { HostApi } from '../../shared/protocol/messages';
import type { PlayApi } from '../../shared/protocol/play';
import type { Remote } from '../../shared/protocol/port';
import type { QueryApi } from '../../shared/protocol/queries';
import type { WorkspaceApi } from '../../shared/protocol/workspace';

export type Host = HostApi & DocumentApi & QueryApi & PlayApi & WorkspaceApi;

export let onConnected: (connection: { host: Remote<Host> }) => void;

/** Resolves when the host can be called. Wrapped, since a promise must not probe the proxy. */
export const connection = new Promise<{ host: Remote<Host> }>((resolve) => (onConnected = resolve));
