/** A JSON Schema, written as TypeScript: for the library's declarations, and as a short text for agents. */
import type { z } from 'zod';

export type Schema = z.core.JSONSchema.BaseSchema;

/** The names of the schema's `definitions`, where the key with a capital would say too little. */
const NAMES: Partial<Record<string, string>> = { node: 'SolidNode' };

export function nameOfDefinition(key: string): string {
  return NAMES[key] ?? key[0].toUpperCase() + key.slice(1);
}

function indented(text: string): string {
  return text.replace(/^/gm, '  ');
}

export function commentOf({ description, unit, default: value }: Schema): string {
  const parts = [
    description,
    typeof unit === 'string' && `In ${unit}.`,
    value !== undefined && typeof value !== 'object' && `Default ${JSON.stringify(value)}.`,
  ].filter(Boolean);
  return parts.length > 0 ? `/** ${parts.join(' ').replaceAll('*/', '*\\/')} */\n` : '';
}

function objectOf({ properties = {}, required = [], additionalProperties: rest }: Schema): string {
  const lines = Object.entries(properties as Record<string, Schema>).map(([key, schema]) => {
    const name = /^[a-z$]\w*$/i.test(key) ? key : JSON.stringify(key);
    return `${commentOf(schema)}${name}${required.includes(key) ? '' : '?'}: ${typeOf(schema)};`;
  });
  if (lines.length > 0) return `{\n${indented(lines.join('\n'))}\n}`;
  return `Record<string, ${typeof rest === 'object' ? typeOf(rest) : rest === false ? 'never' : 'unknown'}>`;
}

function arrayOf({ items = {}, minItems = Infinity }: Schema): string {
  if (!Array.isArray(items)) return `Array<${typeOf(items as Schema)}>`;
  const parts = items.map((item, i) => typeOf(item as Schema) + (i < minItems ? '' : '?'));
  return `readonly [${parts.join(', ')}]`;
}

/** With unions within it laid flat. */
export function variantsOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(variantsOf) ?? [schema];
}

/** Parts the optional keys that all of some objects have alike from those that are each one's own. */
export function factored(variants: readonly Schema[]): { common?: Schema; own: Schema[] } {
  const hasAlike = ([key, schema]: [string, unknown]): boolean =>
    variants.every(
      ({ properties, required }) =>
        !required?.includes(key) && JSON.stringify(properties?.[key]) === JSON.stringify(schema),
    );
  const shared = new Map(Object.entries(variants[0].properties ?? {}).filter(hasAlike));
  const own = variants.map((variant) => ({
    ...variant,
    properties: Object.fromEntries(
      Object.entries(variant.properties ?? {}).filter(([key]) => !shared.has(key)),
    ),
  }));
  return shared.size > 0 && own.every(({ properties }) => Object.keys(properties).length > 0)
    ? { common: { type: 'object', properties: Object.fromEntries(shared) }, own }
    : { own: [...variants] };
}

function unionOf(variants: readonly Schema[]): string {
  const { common, own } = factored(variants);
  const types = own.map((each) => (each.properties ? commentOf(each) : '') + typeOf(each));
  const union = [...new Set(types)].join(' | ');
  return common ? `${typeOf(common)} & (${union})` : union;
}

export function typeOf(schema: Schema): string {
  const { $ref, allOf, type } = schema;
  if ($ref) return nameOfDefinition($ref.split('/').at(-1)!);
  if (allOf) return allOf.map(typeOf).join(' & ');
  if (schema.anyOf ?? schema.oneOf) return unionOf(variantsOf(schema));
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (type === 'object') return objectOf(schema);
  if (type === 'array') return arrayOf(schema);
  return [type ?? 'unknown']
    .flat()
    .map((name) => (name === 'integer' ? 'number' : name))
    .join(' | ');
}
