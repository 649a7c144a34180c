import { basename, join } from 'node:path';

import {
  type Difference,
  differences,
  type Identity,
  identityOf,
  ownIdentity,
  partOf,
} from '../../main/store/identity';
import { hashOf } from '../../main/store/shelf';
import { Refusal } from '../../shared/refusal';
import { counted, listed, table } from '../../shared/wording';
import { answer, type Printing } from '../terminal';

const SHOWN_DIGITS = 12;

/** Where the built files lie in a folder that is named: itself, or below a package or its `out`. */
const WITHIN = ['.', 'main', join('out', 'main')];

async function identityIn(folder: string): Promise<Identity> {
  for (const within of WITHIN) {
    const identity = await identityOf(join(folder, within));
    if (identity) return identity;
  }
  throw new Refusal(
    `${folder}: it holds no build of Kiln. Name a package in which "npm run build" has run, or its "out" folder.`,
  );
}

function digestsOfParts({ modules }: Identity): Record<string, string> {
  const parts = new Map<string, string>();
  for (const [module, digest] of Object.entries(modules))
    parts.set(partOf(module), hashOf(`${parts.get(partOf(module))} ${module} ${digest}`));
  return Object.fromEntries(parts);
}

function lineOf({ part, changed, added, removed }: Difference): string {
  const kinds = { differs: changed, 'only here': added, 'only there': removed };
  const details = Object.entries(kinds).flatMap(([kind, modules]) => {
    if (modules.length === 0) return [];
    return modules[0] === part ? kind : `${kind}: ${listed(modules.map((each) => basename(each)))}`;
  });
  return `  ${part}: ${details.join('; ')}`;
}

export default async function meshIdentity(
  options: Printing & { against?: string },
): Promise<void> {
  const own = await ownIdentity();
  const parts = digestsOfParts(own);
  const report = { identity: own.digest, parts };
  if (options.against === undefined) {
    const rows = Object.entries(parts).map(([part, digest]) => [
      part,
      digest.slice(0, SHOWN_DIGITS),
    ]);
    return answer(options, `identity ${own.digest}\n${table(['part', 'digest'], rows)}`, report);
  }

  const other = await identityIn(options.against);
  const found = differences(other, own);
  const verdict =
    found.length === 0
      ? 'They are the same, and share stored meshes.'
      : `They share no stored meshes, and differ in ${counted(found.length, 'part')}:`;
  const lines = [`here  ${own.digest}`, `there ${other.digest}`, verdict, ...found.map(lineOf)];
  answer(options, lines.join('\n'), {
    ...report,
    against: other.digest,
    same: found.length === 0,
    differences: found,
  });
}
