import { counted, rounded } from '../../shared/wording';
import { causesOf, type Miss, missText } from '../store/miss';
import { bakesSettled, defineCommand } from './command';

const share = (bytes: number, most: number): string =>
  `${rounded(bytes / 1e6)} of ${rounded(most / 1e6)} MB`;

export const storeCommand = defineCommand({
  name: 'world.store',
  summary:
    'Says how much of the disk and of memory the stored meshes take, and why each creation that was not found there was baked.',
  args: {},
  async run(_args, context) {
    await bakesSettled({ ...context, strict: false });
    const { store, memory } = context.host.bakery;
    const kept = { ...memory.usage, mostBytes: memory.mostBytes };
    const disk = store && {
      identity: (await store.identity).digest,
      folder: store.shelf.folder,
      bytes: (await store.shelf.files()).reduce((sum, { size }) => sum + size, 0),
      mostBytes: store.shelf.mostBytes,
    };
    const misses = [...(store?.misses.values() ?? [])];
    const alike = new Map<string, Miss[]>();
    for (const miss of misses)
      if (!alike.get(causesOf(miss))?.push(miss)) alike.set(causesOf(miss), [miss]);
    const lines = [
      disk ? `disk: ${share(disk.bytes, disk.mostBytes)} in ${disk.folder}` : 'disk: not used',
      ...(disk ? [`identity: ${disk.identity}`] : []),
      `memory: ${share(kept.bytes, kept.mostBytes)} for ${counted(kept.bakes, 'bake')} no longer shown`,
      ...[...alike.values()].map((same) => missText(...same)),
    ];
    return { text: lines.join('\n'), data: { disk: disk ?? null, memory: kept, misses } };
  },
});
