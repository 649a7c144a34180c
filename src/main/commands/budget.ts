import { byteCount } from '../../shared/mesh/chunk';
import { counted, quoted, rounded, table } from '../../shared/wording';
import { bakesSettled, defineCommand } from './command';

export const budget = defineCommand({
  name: 'world.budget',
  summary: 'Lists what each creation costs to bake, to hold and to draw, the costliest first.',
  args: {},
  async run(_args, context) {
    await bakesSettled(context);
    const { status, bakery } = context.host;
    const creations = status.creations
      .map(({ name, cell, placements, triangles }) => {
        const { facts, work, chunks } = bakery.bakes.get(name)!;
        const { shapes = 0, instructions = 0, scopeDepth = 0, lipschitz = 1 } = facts ?? {};
        const perBrick = rounded(work.instructions / (work.bricks || 1));
        const field = { shapes, instructions, perBrick, scopeDepth, lipschitz: rounded(lipschitz) };
        return {
          name,
          cell,
          ...field,
          chunks: chunks.length,
          triangles,
          bytes: byteCount(chunks),
          placements,
        };
      })
      .sort((a, b) => b.triangles - a.triangles);
    const total = (of: (creation: (typeof creations)[number]) => number): number =>
      creations.reduce((sum, creation) => sum + of(creation), 0);
    const totals = {
      triangles: total((creation) => creation.triangles),
      drawnTriangles: total((creation) => creation.triangles * creation.placements),
      bytes: total((creation) => creation.bytes),
      placements: total((creation) => creation.placements),
    };

    const megabytes = (bytes: number): number => rounded(bytes / 2 ** 20);
    const sheet = table(
      [
        'creation',
        'cell',
        'shapes',
        'instructions',
        'per brick',
        'scopes',
        'slope',
        'triangles',
        'MB',
        'placed',
      ],
      creations.map((c) => [
        quoted(c.name).slice(1, -1),
        ...[c.cell, c.shapes, c.instructions, c.perBrick, c.scopeDepth, c.lipschitz],
        ...[c.triangles, megabytes(c.bytes), c.placements],
      ]),
    );
    const summary =
      `${counted(totals.triangles, 'triangle')} in ${megabytes(totals.bytes)} MB; ` +
      `${counted(totals.placements, 'placement')} draw ${totals.drawnTriangles.toLocaleString('en-US')}`;
    return { text: `${sheet}\n${summary}`, data: { creations, ...totals } };
  },
});
