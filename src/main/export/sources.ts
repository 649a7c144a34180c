import { statSync } from 'node:fs';
import { dirname } from 'node:path';

import { fileNameOf, fileNodesOf } from '../../shared/assets/file-nodes';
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

/** Refuses to write over a file that one of the world's shapes is made from. */
export function refuseSources({ path, document }: OpenWorld, outputs: readonly string[]): void {
  const replaced = new Map(outputs.map((output) => [identityOf(output), output]));
  replaced.delete(undefined);
  for (const [creation, entry] of Object.entries(document.creations)) {
    for (const name of new Set(fileNodesOf(entry).map(fileNameOf))) {
      const output = name && replaced.get(identityOf(pathOfName(dirname(path), name)));
      if (!output) continue;
      throw new Refusal(
        `${output}: creation ${quoted(creation)} is made from this file, and the export would ` +
          'replace it. Choose another name.',
      );
    }
  }
}
