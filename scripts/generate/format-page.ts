import { z } from 'zod';

import { bakeSchema } from '../../src/shared/document/bake-schema';
import { exportKeys } from '../../src/shared/document/export-schema';
import { fogSchema, fogVolumeSchema } from '../../src/shared/document/look/fog';
import { glassSchema } from '../../src/shared/document/look/glass';
import { paintSchema } from '../../src/shared/document/look/paint';
import { renderSchema } from '../../src/shared/document/look/render';
import { shaderSchema } from '../../src/shared/document/look/shader';
import { textureSchema } from '../../src/shared/document/look/texture';
import { variationSchema } from '../../src/shared/document/look/variation';
import {
  cloudsSchema,
  SKY_SCHEMAS,
  skyViewSchema,
  starsSchema,
} from '../../src/shared/document/look/sky';
import { keySchema } from '../../src/shared/document/motion/keys';
import { playingSchema } from '../../src/shared/document/motion/playing';
import { clipSchema, skinSchema, slotSchema } from '../../src/shared/document/motion/rig';
import { commonNodeKeys } from '../../src/shared/document/node-schema';
import { bodySchema } from '../../src/shared/document/play/body';
import { characterSchema } from '../../src/shared/document/play/character';
import { COLLIDER_SCHEMAS } from '../../src/shared/document/play/collider';
import { spawnSchema, teleportSchema } from '../../src/shared/document/play/places';
import { playSchema } from '../../src/shared/document/play/settings';
import {
  cameraSchema,
  creationSchema,
  emptySchema,
  LIGHT_SCHEMAS,
  materialSchema,
  placementSchema,
  worldSchema,
} from '../../src/shared/document/schema';
import { MOVE_SCHEMAS } from '../../src/shared/document/views/camera';
import {
  decalSchema,
  OPENING_SCHEMAS,
  SCREEN_SCHEMAS,
} from '../../src/shared/document/views/faces';
import { layoutSchema, PANE_SCHEMAS } from '../../src/shared/document/views/layout';
import { shaderPaneSchema } from '../../src/shared/document/views/shader-pane';
import { BLENDS, MODIFIERS, SHAPES } from '../../src/shared/field/registry';
import { EDGES } from '../../src/shared/field/seams';
import { type JsonSchema, jsonSchemaOf } from './json-schema';
import { limitsTable } from './limits-table';
import { markdownTable, page } from './markdown';

function kindOf(schema: JsonSchema): string {
  const parts = (Array.isArray(schema.items) ? schema.items : []) as JsonSchema[];
  if (schema.anyOf) return schema.anyOf.map(kindOf).join(' or ');
  if (schema.oneOf) return [...new Set(schema.oneOf.map(kindOf))].join(' or ');
  if (schema.enum) return schema.enum.map((name) => `\`${name}\``).join(', ');
  if (schema.const !== undefined) return `\`${schema.const}\``;
  if (parts.length > 0) return `${parts.length} × ${kindOf(parts[0])}`;
  if (typeof schema.unit === 'string') return schema.unit;
  if (schema.minimum === 0 && schema.maximum === 1) return '0 to 1';
  return schema.type === 'object' || schema.type === 'string'
    ? schema.type
    : (schema.type ?? 'array').toString();
}

function keysOf(schema: z.ZodType): string[][] {
  const { properties = {}, required = [] } = jsonSchemaOf(schema);
  return (Object.entries(properties) as [string, JsonSchema][]).map(([key, value]) => {
    const fallback = value.default === undefined ? '' : `\`${JSON.stringify(value.default)}\``;
    return [
      `\`${key}\``,
      kindOf(value),
      required.includes(key) ? 'required' : fallback,
      value.description ?? '',
    ];
  });
}

function keyTable(schema: z.ZodType): string {
  return markdownTable(['Key', 'Value', 'Default', 'Meaning'], keysOf(schema));
}

function entries(
  definitions: readonly { name: string; summary: string; parameters: z.ZodRawShape }[],
): string[] {
  return definitions.flatMap(({ name, summary, parameters }) => [
    `### \`${name}\``,
    summary,
    ...(Object.keys(parameters).length > 0 ? [keyTable(z.object(parameters))] : []),
  ]);
}

function variants(
  title: string,
  schemas: readonly z.ZodObject<{ type: z.ZodLiteral<string> }>[],
): string[] {
  return schemas.flatMap((schema) => [
    `### ${title}: \`${schema.shape.type.value}\``,
    schema.description!,
    keyTable(schema),
  ]);
}

export function formatPage(): string {
  return page(
    '# World file reference',
    '[Writing a world](../worlds.md) explains how these keys work together, and [the gallery](gallery.md) has a picture of each shape, blend and modifier.',
    keyTable(worldSchema),
    '## Creations',
    keyTable(creationSchema),
    '## Nodes',
    'A node is a shape (`"shape": …`) or a group (`"shapes": […]`). Either takes these keys.',
    keyTable(z.object(commonNodeKeys)),
    'The `bake` of a [bake group](../bake-groups.md) has these keys.',
    keyTable(bakeSchema),
    '## Shapes',
    ...entries(SHAPES),
    '## Blends',
    markdownTable(
      ['`blend`', 'For running distance `a` and shape `b`'],
      BLENDS.map(({ name, summary }) => [`\`${name}\``, summary]),
    ),
    markdownTable(
      ['`edge`', 'The seam, for a `smooth` of k'],
      EDGES.map(({ name, summary }) => [`\`${name}\``, summary]),
    ),
    '## Modifiers',
    'Each is an object whose `op` is one of these names.',
    ...entries(MODIFIERS),
    '## Placements',
    keyTable(placementSchema),
    '## Motion',
    '[Moving creations](../motion.md) explains these.',
    ...Object.entries({
      '`slots`': slotSchema,
      '`clips`': clipSchema,
      '`motion`': playingSchema,
      Keys: keySchema,
      '`skin`': skinSchema,
      '`paints`': paintSchema,
    }).flatMap(([title, schema]) => [`### ${title}`, keyTable(schema)]),
    '## Materials',
    keyTable(materialSchema),
    '[Materials](../materials.md) explains images, patterns and shaders, and has their limits.',
    '### `texture`',
    keyTable(textureSchema),
    '### `variation`',
    keyTable(variationSchema),
    '### `shader`',
    keyTable(shaderSchema),
    '### `glass`',
    keyTable(glassSchema),
    '## Lights',
    ...LIGHT_SCHEMAS.map(keyTable),
    '## Sky',
    ...SKY_SCHEMAS.flatMap((schema) => [
      `### The ${schema.shape.type.value} sky`,
      schema.description!,
      keyTable(schema),
    ]),
    '### `clouds`',
    keyTable(cloudsSchema),
    '### `stars`',
    keyTable(starsSchema),
    '### `view`',
    keyTable(skyViewSchema),
    '## Fog',
    keyTable(fogSchema),
    '### `fogVolumes`',
    keyTable(fogVolumeSchema),
    '## Render settings',
    '`render` holds an object for each of these features.',
    ...Object.entries(renderSchema.shape).flatMap(([name, schema]) => [
      `### \`${name}\``,
      schema.description!,
      keyTable(schema.unwrap()),
    ]),
    '## Cameras',
    keyTable(cameraSchema),
    ...variants('`move`', MOVE_SCHEMAS),
    '## Layouts',
    '[Cameras and layouts](../cameras.md) explains these keys.',
    keyTable(layoutSchema),
    ...variants('Pane', PANE_SCHEMAS),
    '## Screens',
    '[Screens and decals](../screens.md) explains these keys.',
    ...variants('Screen', SCREEN_SCHEMAS),
    '### `decals`',
    keyTable(decalSchema),
    '## Openings',
    '[Mirrors, windows and portals](../openings.md) explains these keys.',
    ...variants('Opening', OPENING_SCHEMAS),
    '## Shader panes',
    '[Shader panes](../shader-panes.md) explains these keys. Each of `images` has a `type` and its source, as a screen does.',
    keyTable(shaderPaneSchema),
    '## Empties',
    keyTable(emptySchema),
    '## Play',
    '[The simulation](../simulation.md) explains these keys.',
    keyTable(playSchema),
    '### `characters`',
    '`play.player` has the same keys, from `figure` on.',
    keyTable(characterSchema),
    '### `spawns`',
    keyTable(spawnSchema),
    '### `teleports`',
    keyTable(teleportSchema),
    '### `body`',
    keyTable(bodySchema),
    '### `colliders`',
    ...COLLIDER_SCHEMAS.map(keyTable),
    '## Export settings',
    '`export` holds an object of these keys for each format. [Exporting](../export.md) explains them.',
    keyTable(z.object(exportKeys)),
    '## Limits',
    limitsTable(),
  );
}
