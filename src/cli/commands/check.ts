import { dirname, resolve } from 'node:path';

import { digested, notesOf } from '../../main/assets/digestion';
import type { FileOptions } from '../../main/assets/named-files';
import { aboutCreation, creationsToBake, type OpenWorld, openWorld } from '../../main/open-world';
import { aboutDivision, divisionsOf, isUnbaked } from '../../shared/document/bake-groups';
import { compile } from '../../shared/document/compile';
import { placingOf } from '../../shared/mesh/unbaked/placing';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import { answer, type Printing, warn } from '../terminal';

/** Only a GPU can tell whether a shader's types agree. */
async function faultsOfMaterials(
  world: OpenWorld,
  options: FileOptions,
): Promise<readonly string[]> {
  const materials = Object.values(world.document.materials ?? {});
  if (!materials.some(({ texture, shader }) => texture ?? shader)) return [];
  const [{ NamedFiles }, { MaterialFeed, NO_DEVICE }] = await Promise.all([
    import('../../main/assets/named-files'),
    import('../../main/materials/material-feed'),
  ]);
  const feed = new MaterialFeed(NO_DEVICE);
  await feed.send(world, new NamedFiles(resolve(dirname(world.path)), options).materials);
  warn(feed.notes.map((message) => ({ severity: 'warning', message })));
  return feed.faults;
}

export default async function check(path: string, options: FileOptions & Printing): Promise<void> {
  const world = await openWorld(path, options);
  const refusals: string[] = [];
  for (const [name, creation] of creationsToBake(world)) {
    for (const division of divisionsOf(creation)) {
      const about = (message: string): string =>
        aboutCreation(world, name, aboutDivision(division, message));
      try {
        await digested(division.solid);
        if (isUnbaked(division.solid)) placingOf(division.solid);
        else compile(division.solid);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(about(error.message));
      }
      warn(notesOf(division.solid).map((note) => ({ severity: 'warning', message: about(note) })));
    }
  }
  refusals.push(...(await faultsOfMaterials(world, options)));
  if (refusals.length > 0) throw new Refusal(refusals.join('\n'));

  const [creations, placements] = [
    Object.keys(world.document.creations).length,
    world.placed.length,
  ];
  const text = `${path} is valid: ${counted(creations, 'creation')}, ${counted(placements, 'visible placement')}`;
  answer(options, text, { valid: true, creations, placements });
}
