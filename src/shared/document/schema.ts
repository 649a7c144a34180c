/** The world file. The JSON Schema and the format's reference page are generated from this. */
import { z } from 'zod';

import { size } from '../field/parameters';
import { transformSchema } from '../field/transform-schema';
import { LIMITS } from '../limits';
import { boundsSchema } from './bake-schema';
import { exportSchema } from './export-schema';
import { fogSchema, fogVolumeSchema } from './look/fog';
import { lightSchema } from './look/light';
import { materialSchema } from './look/material';
import { paintSchema } from './look/paint';
import { renderSchema } from './look/render';
import { skySchema } from './look/sky';
import { color } from './look/values';
import { playingSchema } from './motion/playing';
import { parentSlot } from './motion/riding';
import { rigKeys } from './motion/rig';
import { nodeSchema } from './node-schema';
import { placementId } from './placement-id';
import { bodySchema } from './play/body';
import { collisionKeys } from './play/collider';
import { playKeys } from './play/settings';
import { keyed } from './schema-parts';
import { LENGTH_UNITS } from './units';
import { cameraSchema } from './views/camera';
import { viewKeys } from './views/keys';

export { type Light, LIGHT_SCHEMAS, lightSchema } from './look/light';
export { DEFAULT_MATERIAL, type Material, materialSchema } from './look/material';
export { type Sky, skySchema } from './look/sky';
export { NO_ID } from './placement-id';
export { type Camera, cameraSchema } from './views/camera';

export const FORMAT_VERSION = 1;

const properties = z
  .record(z.string(), z.unknown())
  .optional()
  .describe("Your own keys, with any JSON values. A GLB has them as the node's `extras`.");

export const creationSchema = keyed({
  cell: size.default(0.02).describe('The spacing of the lattice on which it is baked.'),
  bounds: boundsSchema.optional().describe('`{min, max}`: the solid is cut off at this box.'),
  shapes: z
    .array(nodeSchema)
    .describe('Folds in order into one running distance, which starts empty.'),
  ...rigKeys,
  ...collisionKeys,
});

export const placementSchema = keyed({
  id: placementId.optional().describe('Stable and unique. A missing one is given on load.'),
  creation: z.string().describe('One of `creations`.'),
  name: z.string().optional(),
  parent: placementId
    .optional()
    .describe('The id of the placement that this one moves and hides with.'),
  slot: parentSlot,
  ...transformSchema,
  motion: playingSchema
    .optional()
    .describe('The clip that it plays, and keys that move all of it.'),
  body: bodySchema.optional().describe('In play it falls, tumbles and can be pushed.'),
  color: color
    .optional()
    .describe("sRGB. Recolours this copy in the view, in place of its materials' colours."),
  hidden: z.boolean().optional().describe('Leaves it out of the view and of exports.'),
  locked: z.boolean().optional().describe('The editor does not pick, move or delete it.'),
  properties,
});

export const emptySchema = keyed({
  parent: placementId
    .optional()
    .describe('The id of the placement that it moves, hides and is deleted with.'),
  ...transformSchema,
  properties,
});

export const worldSchema = keyed({
  $schema: z.string().optional().describe('For text editors. Kiln ignores it.'),
  kiln: z.literal(FORMAT_VERSION).describe("The format's version."),
  units: z
    .enum(LENGTH_UNITS)
    .optional()
    .describe('In which the editor shows lengths. The file is always in metres.'),
  materials: z.record(z.string(), materialSchema).optional().describe('By name.'),
  creations: z
    .record(z.string(), creationSchema)
    .describe('By name. Each is baked once, in its own frame.'),
  placements: z
    .array(placementSchema)
    .max(LIMITS.placements)
    .optional()
    .describe(
      'Linked copies of creations. Without this key, each creation stands once at the origin.',
    ),
  lights: z
    .array(lightSchema)
    .optional()
    .describe('Without lights and `sky`, a world gets daylight.'),
  sky: skySchema.optional().describe('Without it, a clear sky as bright as the suns make it.'),
  fog: fogSchema.optional().describe('Fog that fills the world, and thins with height.'),
  fogVolumes: z
    .array(fogVolumeSchema)
    .max(LIMITS.fogVolumes)
    .optional()
    .describe('Boxes and ellipsoids of fog, which show shafts of sunlight and halos of lamps.'),
  paints: z
    .array(paintSchema)
    .max(LIMITS.paints)
    .optional()
    .describe(
      'Boxes and ellipsoids that recolour the surfaces in them, in the view and with no bake.',
    ),
  render: renderSchema.optional().describe('The settings of the picture, by feature.'),
  cameras: z
    .record(z.string(), cameraSchema)
    .optional()
    .describe('By name. A world opens on `main`, or else the first.'),
  empties: z
    .record(z.string(), emptySchema)
    .optional()
    .describe('By name. Places with no solid, such as spawn points, which a GLB carries.'),
  ...viewKeys,
  ...playKeys,
  export: exportSchema.optional().describe('The settings that an export starts from, by format.'),
}).meta({ title: 'Kiln world' });

export type World = z.output<typeof worldSchema>;
export type Creation = z.output<typeof creationSchema>;
export type Placement = z.output<typeof placementSchema>;
export type Empty = z.output<typeof emptySchema>;
