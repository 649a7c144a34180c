import { nameOfDefinition, type Schema, typeOf } from '../../src/cli/schema-types';
import { worldJsonSchema } from './json-schema';

/** The library's types for a world as it is written. They import nothing. */
export function worldTypes(): string {
  const schema = worldJsonSchema();
  const definitions = Object.entries(schema.definitions as Record<string, Schema>);
  const parts = [
    '// Written by `npm run generate`. Do not edit.',
    '/** A world as its file has it. Metres and degrees, right-handed, +Y up. */\n' +
      `export type WorldDocument = ${typeOf(schema)};`,
    ...definitions.map(([key, each]) => `export type ${nameOfDefinition(key)} = ${typeOf(each)};`),
  ];
  return `${parts.join('\n\n')}\n`;
}
