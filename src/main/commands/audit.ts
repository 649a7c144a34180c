import { creationsShown } from '../../shared/document/placements';
import { z } from 'zod';

import { canonicalName } from '../../shared/document/json';
import { keyed } from '../../shared/document/schema-parts';
import { size } from '../../shared/field/parameters';
import { Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { auditWorld } from '../audit/audit-world';
import { auditText } from '../audit/wording';
import { problemsOf, refuseErrors } from '../bake/problems';
import { entryNamed } from '../open-world';
import { object, optional } from './arguments';
import { bakesSettled, defineCommand } from './command';

const optionsSchema = keyed({
  creation: z.string().transform(canonicalName).optional(),
  tolerance: size.optional(),
  print: z.boolean().optional(),
  minWall: size.optional(),
  strict: z.boolean().optional(),
});

export const auditCommand = defineCommand({
  name: 'world.audit',
  summary:
    'Holds the baked meshes against their fields, as `kiln mesh audit` does. OPTIONS are its flags, such as `{"creation": "mug", "print": true, "minWall": 0.001, "tolerance": 0.0002}`. With `"strict": true`, any finding fails the command.',
  args: { options: optional(object) },
  async run({ options = {} }, context) {
    const { data, error } = optionsSchema.safeParse(options);
    if (error) throw new Refusal(`world.audit: ${z.prettifyError(error)}`);
    await bakesSettled({ ...context, strict: false });

    const { world: whole, bakery } = context.host;
    const { creation } = data;
    if (creation !== undefined) entryNamed(whole, 'creation', whole.document.creations, creation);
    const placed = whole.placed.filter(
      ({ entry }) => entry.creation === (creation ?? entry.creation),
    );
    if (creation !== undefined && placed.length === 0)
      throw new Refusal(
        `${quoted(creation)} is not baked, as it has no visible placement. Place it first.`,
      );
    const world = { ...whole, placed };
    const bakes = bakery.bakes.only(creationsShown(placed));
    refuseErrors(problemsOf(world, bakes));

    const report = await auditWorld(world, bakes, bakery, data);
    const text = auditText(report, world.document.units ?? 'm');
    if (data.strict && !report.passed) throw new Refusal(text);
    return { text, data: report };
  },
});
