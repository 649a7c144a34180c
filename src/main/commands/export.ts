import { z } from 'zod';

import { canonicalName } from '../../shared/document/json';
import { keyed } from '../../shared/document/schema-parts';
import { Refusal } from '../../shared/refusal';
import { counted, quoted } from '../../shared/wording';
import { problemsOf, refuseErrors } from '../bake/problems';
import { exportWorld, formatOf } from '../export/export';
import { UNITS, UP_AXES } from '../export/format';
import { withOnly } from '../open-world';
import { object, optional, text } from './arguments';
import { bakesSettled, defineCommand } from './command';

const optionsSchema = keyed({
  units: z.enum(UNITS).optional(),
  up: z.enum(UP_AXES).optional(),
  creation: z.string().transform(canonicalName).optional(),
  lod: z.int().min(0).optional(),
});

export const exportCommand = defineCommand({
  name: 'world.export',
  summary:
    'Writes the world as a `.glb` or `.stl` file, as `kiln export` does. OPTIONS are its flags, such as `{"units": "mm", "up": "z", "creation": "mug", "lod": 1}`.',
  args: { path: text, options: optional(object) },
  async run({ path, options = {} }, context) {
    const { host } = context;
    formatOf(path);
    const { data, error } = optionsSchema.safeParse(options);
    if (error) throw new Refusal(`world.export: ${z.prettifyError(error)}`);
    const { creation, ...rest } = data;
    await bakesSettled({ ...context, strict: false });

    const world = creation === undefined ? host.world : withOnly(host.world, creation);
    const bakes = creation === undefined ? host.bakery.bakes : host.bakery.bakes.only([creation]);
    if (creation !== undefined && bakes.size === 0)
      throw new Refusal(
        `${quoted(creation)} is not baked, as it has no visible placement. Place it first.`,
      );
    refuseErrors(creation === undefined ? host.problems : problemsOf(world, bakes));
    const report = await exportWorld(world, bakes, { ...rest, output: path });
    const lines = [`wrote ${path}: ${counted(report.triangles, 'triangle')}`, ...report.warnings];
    return { text: lines.join('\n'), data: report };
  },
});
