import { isGroup, type NodeEntry } from './node-schema';
import type { Creation } from './schema';

const known = new WeakMap<object, string>();

function withShapes({ shapes, ...rest }: { readonly shapes: readonly NodeEntry[] }): string {
  const keys = JSON.stringify({ ...rest, shapes: [] }).slice(0, -']}'.length);
  return `${keys}${shapes.map(jsonOf).join()}]}`;
}

/** Each is written once while it lives, so after an edit only the nodes that changed are. */
export function jsonOf(part: Creation | NodeEntry): string {
  let json = known.get(part);
  if (json === undefined) {
    json = isGroup(part) ? withShapes(part) : JSON.stringify(part);
    known.set(part, json);
  }
  return json;
}
