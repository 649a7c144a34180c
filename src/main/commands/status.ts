import { resolve } from 'node:path';

import { counted, listed, quoted } from '../../shared/wording';
import { defineCommand } from './command';

const MOST_NAMED = 20;

export const statusCommand = defineCommand({
  name: 'world.status',
  summary:
    'Says which world is open, whether it is saved and baked, and what its errors and warnings are.',
  args: {},
  async run(_args, context) {
    const { host } = context;
    const { dirty, untitled, progress, conflict } = host.status;
    const problems = [
      ...host.problems,
      ...(context.viewless ? [] : (await context.link()).problems),
    ];
    const { document, placed } = host.world;
    const [path, creations] = [resolve(host.world.path), Object.keys(document.creations)];
    const baking = progress !== undefined;
    const states = Object.entries({
      'unsaved edits': dirty,
      'the file has changed too': conflict,
      baking,
    }).flatMap(([state, holds]) => (holds ? [state] : []));
    const lines = [
      (untitled ? 'an untitled world' : path) +
        (states.length > 0 ? ` (${states.join(', ')})` : ''),
      `${counted(placed.length, 'visible placement')}, ${counted(creations.length, 'creation')}` +
        (creations.length > 0 ? `: ${listed(creations.map(quoted), MOST_NAMED)}` : ''),
      ...problems.map(({ severity, message }) => `${severity}: ${message}`),
    ];
    return {
      text: lines.join('\n'),
      data: {
        path: untitled ? null : path,
        ...{ dirty, conflict, baking, creations, placements: placed.length },
        problems: problems.map(({ severity, message }) => ({ severity, message })),
      },
    };
  },
});
