/** The user's own keys and values, as they are typed. */
import { canonicalName, type JsonObject } from '../../../shared/document/json';

/** JSON if it is that, such as `3`, `true` or `[1, 2]`, and otherwise the text itself. */
export function typedValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Text goes without quotes, unless it would then be read as something else. */
export function shownValue(value: unknown): string {
  return typeof value === 'string' && typedValue(value) === value ? value : JSON.stringify(value);
}

/** It keeps its place. Nothing changes if the name is taken. */
export function renamed(properties: JsonObject, from: string, typed: string): JsonObject {
  const to = canonicalName(typed.trim());
  if (to === '' || Object.hasOwn(properties, to)) return properties;
  return Object.fromEntries(
    Object.entries(properties).map(([key, value]) => [key === from ? to : key, value]),
  );
}

export function without(properties: JsonObject, name: string): JsonObject {
  return Object.fromEntries(Object.entries(properties).filter(([key]) => key !== name));
}
