import { z } from 'zod';

import { exportKeys, remembering } from '../../shared/document/export-schema';
import { canonicalName, plainCopy, sameJson } from '../../shared/document/json';
import { keyed } from '../../shared/document/schema-parts';
import { Refusal } from '../../shared/refusal';
import { refuseErrors } from '../bake/problems';
import type { Studio } from '../export/textures/painter';
import type { Host } from '../host';
import { object, optional, text } from './arguments';
import { bakesSettled, type Context, defineCommand } from './command';

const optionsSchema = keyed({
  ...exportKeys,
  creation: z.string().transform(canonicalName).optional(),
  select: z
    .union(
      [z.literal(true), z.array(z.union([z.int(), z.string()])).min(1)],
      "must be true, or a list of placements' ids and names",
    )
    .optional(),
  remember: z.boolean().optional(),
});

function selectedIn({ edited, world }: Host): number[] {
  const selected = new Set(edited.selection.placements);
  const ids = world.placed.map(({ id }) => id).filter((id) => selected.has(id));
  if (ids.length === 0) throw new Refusal(`${world.path}: no visible placement is selected`);
  return ids;
}

/** The files are those of the world that is open now, whichever is opened meanwhile. */
function studioFor(context: Context): () => Promise<Studio> {
  const { painters, files } = context.host;
  return async () => ({
    gpu: [...painters].at(-1),
    files: files.materials,
    sources: context.viewless ? undefined : (await context.link()).shaders.sources,
  });
}

export const exportCommand = defineCommand({
  name: 'world.export',
  summary:
    'Writes the world as a `.glb`, `.obj`, `.ply`, `.stl` or `.3mf` file, as `kiln export` does. OPTIONS are its flags, such as `{"units": "mm", "creation": "mug", "error": 0.0001}`. `"select": true` writes the selection, and `"remember": true` keeps the settings in the world.',
  args: { path: text, options: optional(object) },
  async run({ path, options = {} }, context) {
    const { host } = context;
    const [{ exportWorld, summaryOf }, { withHostBaker }, { formatOf }] = await Promise.all([
      import('../export/export'),
      import('../export/host-baker'),
      import('../export/plan'),
    ]);
    const format = formatOf(path);
    const { data, error } = optionsSchema.safeParse(options);
    if (error) throw new Refusal(`world.export: ${z.prettifyError(error)}`);
    const select = data.select === true ? selectedIn(host) : data.select;
    await bakesSettled({ ...context, strict: false });

    if (data.creation === undefined && !select) refuseErrors(host.problems);
    const { world, opening } = host;
    const studio = studioFor(context);
    const report = await withHostBaker(host, (bake) =>
      exportWorld(world, { ...data, select, output: path }, { bake, studio }),
    );
    if (data.remember && host.opening === opening) {
      const before = host.world.document.export;
      const value = plainCopy(remembering(before, format, report.settings));
      if (!sameJson(value, before ?? { format: 'glb' }))
        host.edit('Remember the export settings', [{ op: 'set', path: ['export'], value }]);
    }
    return { text: [summaryOf(report), ...report.warnings].join('\n'), data: report };
  },
});
