/** Questions about the solid itself. They need no view. */
import { pointerOf } from '../../shared/document/fault';
import { formatLength } from '../../shared/document/units';
import { formatSize, formatVolume } from '../../shared/document/measures';
import { magnitude, normalized } from '../../shared/geometry/vector';
import { Refusal } from '../../shared/refusal';
import { filesDigested } from '../assets/digestion';
import { Targets } from '../edit/targets';
import { Caster } from '../query/cast';
import { measure } from '../query/measure';
import { optional, point, several, target } from './arguments';
import { bakesSettled, defineCommand } from './command';

export const queryCommands = [
  defineCommand({
    name: 'world.cast',
    summary:
      'Follows a ray into the field, and names the placement and the shape that made the first surface. That shape may be a cutter.',
    args: { origin: point, direction: point },
    async run({ origin, direction }, { host }) {
      await filesDigested(host.world.document);
      const { world } = host;
      if (magnitude(direction) === 0) throw new Refusal('a direction cannot be zero');
      const hit = new Caster(world, {}).cast({ origin, direction: normalized(direction) });
      if (!hit) return { text: 'nothing', data: null };
      const node = hit.node && pointerOf(['creations', hit.creation, ...hit.node]);
      const distance = formatLength(hit.distance, world.document.units ?? 'm');
      const maker = node ? `, made by ${node}` : '';
      return { text: `placement ${hit.id} at ${distance}${maker}`, data: { ...hit, node } };
    },
  }),

  defineCommand({
    name: 'world.measure',
    summary:
      'Prints the size of placements or nodes, and the volume of the baked meshes of placements. Without a target, of the selection.',
    args: { target: optional(several(target)) },
    async run({ target: asked }, context) {
      await bakesSettled(context);
      await filesDigested(context.host.world.document);
      const { edited, world } = context.host;
      const targets = new Targets(edited);
      const paths = asked?.map((each) => targets.pathOf(each));
      const data = measure(context.host, paths ? targets.selectionOf(paths) : edited.selection);
      if (!data.size)
        throw new Refusal('there is nothing to measure. Name or select placements or nodes.');
      const unit = world.document.units ?? 'm';
      const volume = data.volume === null ? '' : `, ${formatVolume(data.volume, unit)}`;
      return { text: formatSize(data.size, unit) + volume, data };
    },
  }),
];
