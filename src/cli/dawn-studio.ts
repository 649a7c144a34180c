import type { NamedFiles } from '../main/assets/named-files';
import type { Studio } from '../main/export/textures/painter';

/** Where an export with no window bakes its textures. The frame and Dawn load only now. */
export async function studioOnDawn({ materials }: NamedFiles): Promise<Studio> {
  const [{ painterApi }, { dawnDevice }] = await Promise.all([
    import('../renderer/frame/materials/painter-api'),
    import('./dawn'),
  ]);
  return { gpu: painterApi(dawnDevice), files: materials };
}
