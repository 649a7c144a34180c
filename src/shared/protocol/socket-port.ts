import { Decoder, Encoder } from 'cbor-x';

import type { Port } from './port';

/** What a browser's WebSocket and the host's have in common. */
export interface Socket {
  binaryType: string;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
  readonly readyState: number;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: () => void): void;
}

// Records would have the decoder compile code, which the page's security policy forbids.
const encoder = new Encoder({ useRecords: false });
const decoder = new Decoder({ useRecords: false, mapsAsObjects: true });

const CLOSED = 3;

/** A call or an answer. The library that takes them trusts their form. */
function isMessage({ t: type, m: name, a: args, i: id = '' }: Record<string, unknown>): boolean {
  const isCall = type === 'q' && typeof name === 'string' && Array.isArray(args);
  return typeof id === 'string' && (isCall || type === 's');
}

/** Carries messages as CBOR, which keeps typed arrays. Anything else closes the socket. */
export function socketPort(socket: Socket): Port {
  socket.binaryType = 'arraybuffer';
  return {
    post: (message) => socket.send(encoder.encode(message) as Uint8Array<ArrayBuffer>),
    listen(onMessage, onClose) {
      // A page opens its socket before it has the code that listens.
      if (socket.readyState === CLOSED) queueMicrotask(onClose);
      socket.addEventListener('close', onClose);
      socket.addEventListener('message', ({ data }) => {
        try {
          const message = decoder.decode(new Uint8Array(data as ArrayBuffer)) as Record<
            string,
            unknown
          >;
          if (isMessage(message)) onMessage(message);
          else socket.close();
        } catch {
          socket.close();
        }
      });
    },
  };
}
