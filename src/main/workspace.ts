/** Small files in the user's Kiln folder. They are conveniences: a missing or broken one is ignored. */
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';

import { QUALITIES } from '../shared/protocol/features';
import { type SamplerName, SAMPLERS } from '../shared/protocol/sampler';
import type { WorkspaceApi } from '../shared/protocol/workspace';
import { findLeftWork } from './edit/recovery';
import { untitledFile } from './edit/untitled';
import { readFolder } from './files';
import { homeFolder } from './home';
import type { Host } from './host';
import { SAMPLE_WORLD, SAMPLES_FOLDER } from './paths';

const MOST_RECENT = 12;

const QUALITY = z.enum([...QUALITIES, 'auto']).catch('auto');

function recall(name: string): Promise<unknown> {
  return readFile(join(homeFolder(), name), 'utf8')
    .then((text): unknown => JSON.parse(text))
    .catch(() => undefined);
}

function remember(name: string, value: unknown): Promise<void> {
  const folder = homeFolder();
  return mkdir(folder, { recursive: true, mode: 0o700 })
    .then(() => writeFileAtomic(join(folder, name), JSON.stringify(value), { fsync: false }))
    .catch(() => undefined);
}

async function recentWorlds(): Promise<string[]> {
  return z
    .array(z.string())
    .catch([])
    .parse(await recall('recent.json'));
}

export async function rememberRecent(world: string): Promise<void> {
  const path = resolve(world);
  if (dirname(path) === SAMPLES_FOLDER) return;
  await remember(
    'recent.json',
    [...new Set([path, ...(await recentWorlds())])].slice(0, MOST_RECENT),
  );
}

export async function rememberedSampler(): Promise<SamplerName> {
  return z
    .enum(SAMPLERS)
    .catch('cpu')
    .parse(await recall('sampler.json'));
}

export function rememberSampler(name: SamplerName): Promise<void> {
  return remember('sampler.json', name);
}

export function workspaceApi(host: Host): WorkspaceApi {
  return {
    async beginnings() {
      const { path, files } = await readFolder(SAMPLES_FOLDER);
      const { steps, recovery } = host.status;
      return {
        recent: (await recentWorlds()).filter((world) => existsSync(world)),
        samples: files.filter((name) => name.endsWith('.world.json')).map((name) => path + name),
        untitledWork: (await findLeftWork(await untitledFile('prop'))).length > 0,
        isFresh: host.world.path === SAMPLE_WORLD && host.opening === 1 && !steps && !recovery,
      };
    },
    quality: async () => QUALITY.parse(await recall('quality.json')),
    rememberQuality: (quality) => remember('quality.json', QUALITY.parse(quality)),
    layout: () => recall('layout.json'),
    rememberLayout: (layout) => remember('layout.json', layout ?? null),
  };
}
