/** What the inspector shows for each key, derived from the world's JSON Schema. */
import worldSchema from '../../../../resources/world.schema.json';
import type { FileKind } from '../../../shared/assets/recipes';
import type { KeyPath } from '../../../shared/document/fault';
import { childOf, type JsonObject } from '../../../shared/document/json';
import { JOINT_DEFAULTS } from '../../../shared/field/joint';
import { capitalized } from '../../../shared/wording';
import { kindOf, variantOf } from '../outline/labels';
import type { Named } from './names';

export interface NumberControl {
  readonly kind: 'number';
  /** As the schema has it, such as "m", "°" or "lux". */
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  /** Whether `min` itself is refused. */
  readonly isAboveMin: boolean;
  readonly isWhole: boolean;
}

/** One list of points, or for `loops` several. */
export interface PointsControl {
  readonly kind: 'points' | 'loops';
  readonly parts: readonly NumberControl[];
  readonly least: number;
  /** Whether they are a profile's corners, whose last part is a radius that may be missing. */
  readonly isClosed: boolean;
}

export type Control =
  | NumberControl
  | { readonly kind: 'vector'; readonly parts: readonly NumberControl[] }
  | PointsControl
  | { readonly kind: 'choice'; readonly options: readonly string[] }
  | { readonly kind: 'reference'; readonly section: 'materials' | 'creations' }
  | { readonly kind: 'name'; readonly among: Named }
  | { readonly kind: 'file'; readonly of: FileKind }
  | { readonly kind: 'object'; readonly fields: readonly Field[] }
  /** An object of one of several kinds, whose name is under `tag`. */
  | { readonly kind: 'variants'; readonly tag: string; readonly variants: readonly Variant[] }
  | {
      readonly kind: 'stack';
      readonly tag: string;
      readonly variants: readonly Variant[];
      readonly most: number;
    }
  /** A flag that may also be left to Kiln. */
  | { readonly kind: 'wish' }
  /** The id of one. */
  | { readonly kind: 'placement' }
  | { readonly kind: 'scale' | 'rotation' | 'color' | 'text' | 'lines' | 'flag' | 'json' };

export interface Field {
  readonly key: string;
  readonly label: string;
  readonly description: string | undefined;
  readonly isRequired: boolean;
  /** What it means to leave the key out, if a value can say that. */
  readonly fallback: unknown;
  /** What a click adds, if not the usual for its kind. */
  readonly start?: unknown;
  readonly control: Control;
}

export interface Variant {
  readonly name: string;
  readonly summary: string | undefined;
  readonly fields: readonly Field[];
}

/** As much of JSON Schema as the world's uses. */
export interface Schema {
  readonly $ref?: string;
  readonly type?: string;
  readonly const?: unknown;
  readonly enum?: readonly string[];
  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema;
  readonly required?: readonly string[];
  readonly items?: Schema | Schema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
  readonly pattern?: string;
  readonly unit?: string;
  readonly file?: FileKind;
  readonly names?: Named;
  readonly isMultiline?: boolean;
  readonly default?: unknown;
  readonly description?: string;
}

const WORLD = worldSchema as unknown as Required<Schema> & { definitions: Record<string, Schema> };

export function numberControl(schema: Schema): NumberControl {
  const { unit = '', minimum = -Infinity, exclusiveMinimum, maximum = Infinity, type } = schema;
  const [min, isAboveMin] = [exclusiveMinimum ?? minimum, exclusiveMinimum !== undefined];
  return { kind: 'number', unit, min, isAboveMin, max: maximum, isWhole: type === 'integer' };
}

/** What a schema cannot say, by key and by the control that it would have. Others need no entry. */
const HINTS: Readonly<Record<string, Partial<Field>>> = {
  'position vector': { fallback: [0, 0, 0] },
  'rotation json': { fallback: [0, 0, 0], control: { kind: 'rotation' } },
  'scale json': { fallback: 1, control: { kind: 'scale' } },
  'direction vector': { control: { kind: 'vector', parts: [{}, {}, {}].map(numberControl) } },
  'material text': { control: { kind: 'reference', section: 'materials' } },
  'creation text': { control: { kind: 'reference', section: 'creations' } },
  'slot text': { control: { kind: 'name', among: 'slots' } },
  'clip text': { control: { kind: 'name', among: 'clips' } },
  'to text': { control: { kind: 'name', among: 'places' } },
  'spawn text': { control: { kind: 'name', among: 'places' } },
  'figure text': { control: { kind: 'name', among: 'creations' } },
  'character text': { control: { kind: 'name', among: 'characters' } },
  'placement number': { control: { kind: 'placement' } },
  'velocity vector': { fallback: [0, 0, 0] },
  'mass number': { start: 10 },
  'abyss number': { start: -50 },
  'shadows flag': { control: { kind: 'wish' } },
  'units choice': { fallback: 'm' },
  'ev number': { start: 15 },
  'sharpen number': { start: 0.2 },
  'darkness number': { label: 'Night darkness' },

  'local number': { label: 'Local adaptation' },
  'scale number': { label: 'Render scale' },
};

const LABELS: Readonly<Partial<Record<string, string>>> = {
  fov: 'Field of view',
  ao: 'Ambient occlusion',
  indirect: 'Bounced light',
  ior: 'Refraction',
  views: 'Screens and openings',
  to: 'Leads to',
  pane: 'Shader pane',
  normalGreen: 'Green is',
};

export function labelOfKey(key: string): string {
  const words = key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return (
    (Object.hasOwn(LABELS, key) && LABELS[key]) ||
    capitalized(words.replace(/\bcolor\b/, 'colour').replace(/\bev\b/, 'EV'))
  );
}

/** The outliner and the timeline show these. */
const UNLISTED = ['shapes', 'parent', 'colliders', 'keys'];

function resolved(schema: Schema): Schema {
  const name = (schema.allOf?.[0] ?? schema).$ref?.split('/').at(-1);
  return name === undefined ? schema : WORLD.definitions[name];
}

function tupleOf({ items }: Schema): NumberControl[] | undefined {
  const isNumber = ({ type }: Schema): boolean => type === 'number' || type === 'integer';
  return Array.isArray(items) && items.every(isNumber) ? items.map(numberControl) : undefined;
}

function tagOf({ properties = {} }: Schema): string {
  return Object.keys(properties).find((key) => properties[key].const !== undefined)!;
}

function variantsOf(schemas: readonly Schema[]): Variant[] {
  return schemas.map((schema) => ({
    name: schema.properties![tagOf(schema)].const as string,
    summary: schema.description,
    fields: fieldsOf(schema),
  }));
}

function controlOf(schema: Schema): Control {
  if (schema.anyOf?.[0].properties) return controlOf(schema.anyOf[0]);
  const { type, items, minItems = 0, maxItems = Infinity } = schema;
  if (schema.enum) return { kind: 'choice', options: schema.enum };
  if (type === 'number' || type === 'integer') return numberControl(schema);
  if (type === 'boolean') return { kind: 'flag' };
  if (schema.file) return { kind: 'file', of: schema.file };
  if (schema.names) return { kind: 'name', among: schema.names };
  if (schema.isMultiline) return { kind: 'lines' };
  if (type === 'string') return { kind: schema.pattern?.startsWith('^#') ? 'color' : 'text' };
  if (schema.oneOf)
    return { kind: 'variants', tag: tagOf(schema.oneOf[0]), variants: variantsOf(schema.oneOf) };
  if (schema.properties) return { kind: 'object', fields: fieldsOf(schema) };
  const item = items && !Array.isArray(items) ? items : {};
  const [parts, columns] = [tupleOf(schema), tupleOf(item)];
  if (parts) return { kind: 'vector', parts };
  if (columns) return { kind: 'points', parts: columns, least: minItems, isClosed: minItems > 2 };
  const inner = item.type === 'array' ? controlOf(item) : undefined;
  if (inner?.kind === 'points') return { ...inner, kind: 'loops' };
  if (!item.oneOf) return { kind: 'json' };
  return {
    kind: 'stack',
    tag: tagOf(item.oneOf[0]),
    variants: variantsOf(item.oneOf),
    most: maxItems,
  };
}

/** By the keys beside it. */
function secondsLabel(properties: object): string {
  return 'compensation' in properties ? 'Adapts in' : 'panes' in properties ? 'Glides in' : 'Takes';
}

export function fieldsOf({ properties = {}, required = [] }: Schema): Field[] {
  const isListed = ([key, schema]: [string, Schema]): boolean =>
    !UNLISTED.includes(key) && schema.const === undefined && !schema.additionalProperties;
  return Object.entries(properties)
    .filter(isListed)
    .map(([key, schema]) => {
      const control = controlOf(resolved(schema));
      const isOfJoint = 'blend' in properties && 'edge' in properties;
      return {
        key,
        label: labelOfKey(key),
        description: schema.description?.replaceAll('`', ''),
        isRequired: required.includes(key),
        fallback:
          isOfJoint && key in JOINT_DEFAULTS ? childOf(JOINT_DEFAULTS, key) : schema.default,
        control,
        ...HINTS[`${key} ${control.kind}`],
        ...(key === 'seconds' && { label: secondsLabel(properties) }),
      };
    });
}

const { properties } = WORLD;
const creationKeys = properties.creations.additionalProperties!.properties!;
const [shapes, group] = WORLD.definitions.node.anyOf!;

export const VARIANTS = {
  shape: variantsOf(shapes.oneOf!),
  light: variantsOf((properties.lights.items as Schema).oneOf!),
  sky: variantsOf(properties.sky.oneOf!),
  collider: variantsOf((creationKeys.colliders.items as Schema).oneOf!),
  screen: variantsOf(properties.screens.additionalProperties!.oneOf!),
  opening: variantsOf(properties.openings.additionalProperties!.oneOf!),
};

const paneKeys = properties.shaderPanes.additionalProperties!.properties!;

/** What a shader pane can take a picture from. */
export const INPUT_VARIANTS = variantsOf(paneKeys.images.additionalProperties!.oneOf!);

export const RENDER_FORM = fieldsOf(properties.render);

export const BAKE_FORM = fieldsOf(WORLD.definitions.bake.anyOf![0]);

/** By key: all that a world has at its top. */
export const WORLD_FIELDS = Object.fromEntries(fieldsOf(WORLD).map((field) => [field.key, field]));

export const FORMS = {
  // The outliner, the Look panel and the export dialog show the rest.
  world: [WORLD_FIELDS.units, WORLD_FIELDS.play],
  // Other placements refer to the id, so it is not for editing.
  placement: fieldsOf(properties.placements.items as Schema).filter(({ key }) => key !== 'id'),
  creation: fieldsOf(properties.creations.additionalProperties!),
  group: fieldsOf(group),
  material: fieldsOf(properties.materials.additionalProperties!),
  'fog volume': fieldsOf(properties.fogVolumes.items as Schema),
  camera: fieldsOf(properties.cameras.additionalProperties!),
  // Position comes first, as it does for a placement.
  empty: fieldsOf(properties.empties.additionalProperties!).reverse(),
  paint: fieldsOf(properties.paints.items as Schema),
  'spawn point': fieldsOf(properties.spawns.additionalProperties!),
  teleport: fieldsOf(properties.teleports.additionalProperties!),
  character: fieldsOf(properties.characters.additionalProperties!),
  decal: fieldsOf(properties.decals.additionalProperties!),
  'shader pane': fieldsOf(properties.shaderPanes.additionalProperties!),
  layout: fieldsOf(properties.layouts.additionalProperties!),
  slot: fieldsOf(creationKeys.slots.additionalProperties!),
  clip: fieldsOf(creationKeys.clips.additionalProperties!),
};

export function formOf(path: KeyPath, entry: JsonObject): readonly Field[] {
  const kind = kindOf(path, entry);
  if (Object.hasOwn(FORMS, kind)) return FORMS[kind as keyof typeof FORMS];
  const variant = variantOf(entry);
  return VARIANTS[kind as keyof typeof VARIANTS].find(({ name }) => name === variant)!.fields;
}

/** With the label, which a narrow panel may cut short. */
export function tooltipOf({ label, description }: Field): string {
  return description === undefined ? label : `${label}: ${description}`;
}

/** The fields that all of these have, and that mean the same in each. */
export function sharedFields(forms: Iterable<readonly Field[]>): Field[] {
  const [first, ...rest] = new Set(forms);
  const meaning = ({ key, control }: Field): string => JSON.stringify([key, control]);
  const others = rest.map((form) => new Set(form.map(meaning)));
  return first.filter((field) => others.every((meanings) => meanings.has(meaning(field))));
}
