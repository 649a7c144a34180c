import { statSync } from 'node:fs';
import { dirname } from 'node:path';

import { fileNameOf, fileNodesOf } from '../../shared/assets/file-nodes';
import { fileNamesOf } from '../../shared/materials/maps';
import { Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { pathOfName } from '../assets/named-file';
import type { OpenWorld } from '../open-world';

/** The same for every name that a file has: through a link, or in another letter case. */
function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}

/** Refuses to write over a file that one of the world's shapes or materials is made from. */
export function refuseSources(world: OpenWorld, outputs: readonly string[]): void {
  const { document, folder = dirname(world.path) } = world;
  const replaced = new Map(outputs.map((output) => [identityOf(output), output]));
  replaced.delete(undefined);
  const refuse = (owner: string, names: readonly (string | undefined)[]): void => {
    for (const name of new Set(names)) {
      const output = name && replaced.get(identityOf(pathOfName(folder, name)));
      if (!output) continue;
      throw new Refusal(
        `${output}: ${owner} is made from this file, and the export would replace it. Choose another name.`,
      );
    }
  };
  for (const [name, creation] of Object.entries(document.creations))
    refuse(`creation ${quoted(name)}`, fileNodesOf(creation).map(fileNameOf));
  for (const [name, material] of Object.entries(document.materials ?? {}))
    refuse(`material ${quoted(name)}`, fileNamesOf(material));
}
