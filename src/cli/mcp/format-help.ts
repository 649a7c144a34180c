/** The world file's schema in pieces, since all of it is far too long for one answer. */
import { readText } from '../../main/files';
import { WORLD_SCHEMA } from '../../main/paths';
import { Refusal } from '../../shared/refusal';
import { quoted, suggestion } from '../../shared/wording';
import {
  commentOf,
  factored,
  nameOfDefinition,
  type Schema,
  typeOf,
  variantsOf,
} from '../schema-types';

type Topics = Map<string, string>;

const textOf = (schema: Schema): string => commentOf(schema) + typeOf(schema);

/** A topic for each variant, by the value of its `key`, and one that lists them. */
function addKinds(topics: Topics, name: string, key: string, variants: Schema[]): void {
  const { common, own } = factored(variants);
  const kinds = own.map((variant) => {
    const kind = String((variant.properties?.[key] as Schema | undefined)?.const ?? 'group');
    topics.set(kind, textOf(variant) + (common ? `\nIt also takes the keys of "${name}".` : ''));
    return kind;
  });
  const listed = `Each "${key}" is a topic: ${kinds.join(', ')}.`;
  topics.set(name, common ? `${listed} All of them take:\n${typeOf(common)}` : listed);
}

function keysOfEveryNode(node: Schema): string[] {
  return Object.keys(factored(variantsOf(node)).common?.properties ?? {});
}

async function readTopics(): Promise<Topics> {
  const schema = JSON.parse(await readText(WORLD_SCHEMA)) as Schema;
  const { node, modifiers, ...others } = schema.definitions as Record<string, Schema>;
  const topics: Topics = new Map();
  for (const [key, each] of Object.entries(schema.properties!))
    topics.set(key, textOf(each as Schema));
  for (const [key, each] of Object.entries(others)) topics.set(nameOfDefinition(key), textOf(each));
  addKinds(topics, nameOfDefinition('node'), 'shape', variantsOf(node));
  addKinds(topics, nameOfDefinition('modifiers'), 'op', variantsOf(modifiers.items as Schema));
  for (const key of ['shape', 'shapes', ...keysOfEveryNode(node)])
    if (!topics.has(key) && !topics.has(nameOfDefinition(key)))
      topics.set(key, topics.get(nameOfDefinition('node'))!);
  return topics;
}

export async function formatHelp(topic: string | undefined): Promise<string> {
  const topics = await readTopics();
  const names = [...topics.keys()];
  if (topic === undefined)
    return `The topics are a world's keys, the types that those name, the shapes, the modifiers and a node's keys: ${names.join(', ')}.`;
  const name = names.find((each) => each.toLowerCase() === topic.toLowerCase());
  if (name) return topics.get(name)!;
  throw new Refusal(`there is no topic ${quoted(topic)}. ${suggestion(topic, names)}`);
}
