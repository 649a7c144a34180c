import { type BirpcReturn, createBirpc } from 'birpc';

/** One end of a channel for messages that survive a structured clone. */
export interface Port {
  post(message: unknown): void;
  listen(onMessage: (message: unknown) => void, onClose: () => void): void;
}

/** The other end's functions. A call rejects if the port closes before it is answered. */
export type Remote<Api extends object> = BirpcReturn<Api, object>;

/** Those functions alone. */
export type Calls<Api extends object> = Pick<Remote<Api>, keyof Api & keyof Remote<Api>>;

/**
 * Offers `own` functions to the other end, and gives that end's.
 * @param more Plain functions that are offered too, since an instance's methods cannot be spread.
 */
export function connect<Api extends object>(
  port: Port,
  own: object,
  onClose?: () => void,
  more: object = {},
): Remote<Api> {
  const remote: Remote<Api> = createBirpc<Api, object>(own, {
    post: (message) => port.post(message),
    on: (onMessage) =>
      port.listen(onMessage, () => {
        remote.$close(new Error('the connection was closed'));
        onClose?.();
      }),
    // What every object has, such as its constructor, is not on offer.
    resolver: (name, found) =>
      Object.hasOwn(more, name) ? more[name as never] : name in {} ? undefined : found,
    bind: 'functions',
    timeout: -1,
  });
  return remote;
}

/** Two ends in one thread, with nothing copied. */
export function directChannel(): [Port, Port] {
  const listeners: ((message: unknown) => void)[] = [];
  const end = (own: number): Port => ({
    post: (message) => queueMicrotask(() => listeners[1 - own](message)),
    listen: (onMessage) => (listeners[own] = onMessage),
  });
  return [end(0), end(1)];
}
