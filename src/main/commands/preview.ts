import { canonicalName } from '../../shared/document/json';
import { LIMITS } from '../../shared/limits';
import type { Preview } from '../../shared/protocol/poses';
import { Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { entryNamed } from '../open-world';
import { either, entryName, number, oneOf, optional } from './arguments';
import { defineCommand, readyView } from './command';

function told(preview: Preview | null): string {
  if (!preview) return 'preview: off, so all is at rest';
  const { time, audition } = preview;
  return `preview: ${time} s${audition ? `, with ${quoted(audition.creation)} playing ${quoted(audition.clip)}` : ''}`;
}

export const previewCommand = defineCommand({
  name: 'world.preview',
  summary:
    'Shows all clips and keys at a time in seconds, outside play; `off` puts all at rest. With CREATION and CLIP, its placements play that clip in place of their own.',
  args: {
    time: optional(either(number(0, LIMITS.seconds), oneOf(['off']))),
    creation: optional(entryName),
    clip: optional(entryName),
  },
  async run({ time, creation, clip }, context) {
    const { view } = await readyView(context);
    const { world } = context.host;
    if (creation !== undefined) {
      if (time === 'off' || clip === undefined)
        throw new Refusal('a clip is shown by: world.preview SECONDS CREATION CLIP');
      const { clips = {} } = entryNamed(world, 'creation', world.document.creations, creation);
      entryNamed(world, 'clip', clips, clip);
    }
    const audition = creation !== undefined && {
      audition: { creation: canonicalName(creation), clip: canonicalName(clip!) },
    };
    if (time !== undefined)
      await view.change({ preview: time === 'off' ? null : { time, ...audition } });
    const { preview } = await view.state();
    return { text: told(preview), data: preview };
  },
});
