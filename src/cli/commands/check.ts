import { dirname, resolve } from 'node:path';

import { digested, notesOf } from '../../main/assets/digestion';
import { pathOfName } from '../../main/assets/named-file';
import type { FileOptions } from '../../main/assets/named-files';
import { aboutCreation, creationsToBake, type OpenWorld, openWorld } from '../../main/open-world';
import { viewProblemsOf } from '../../main/views/problems';
import { aboutDivision, divisionsOf, isUnbaked } from '../../shared/document/bake-groups';
import { compile } from '../../shared/document/compile';
import type { World } from '../../shared/document/schema';
import { farWorldNamesOf } from '../../shared/document/views/references';
import { placingOf } from '../../shared/mesh/unbaked/placing';
import { messageOf, Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import { answer, type Printing, warn } from '../terminal';

/** Only a GPU can tell whether a shader's types agree, and only a decoder whether a video plays. */
async function faultsOfPictures(
  world: OpenWorld,
  options: FileOptions,
): Promise<readonly string[]> {
  const { materials = {}, screens, decals, shaderPanes } = world.document;
  const hasFiles = Object.values(materials).some(({ texture, shader }) => texture ?? shader);
  if (!hasFiles && !(screens ?? decals ?? shaderPanes)) return [];
  const [{ NamedFiles }, { MaterialFeed, NO_DEVICE }, { FaceFeed, NO_FACE_DEVICE }] =
    await Promise.all([
      import('../../main/assets/named-files'),
      import('../../main/materials/material-feed'),
      import('../../main/views/face-feed'),
    ]);
  const feeds = [new MaterialFeed(NO_DEVICE), new FaceFeed(NO_FACE_DEVICE)];
  const files = new NamedFiles(resolve(dirname(world.path)), options).materials;
  for (const feed of feeds) await feed.send(world, files);
  warn(feeds.flatMap(({ notes }) => notes).map((message) => ({ severity: 'warning', message })));
  return feeds.flatMap(({ faults }) => faults);
}

/** It reads the worlds that this one leads to, but not those that they do. */
async function warnOfDeadEnds(world: OpenWorld, options: FileOptions): Promise<void> {
  const found = new Map<string, World | string>();
  for (const file of farWorldNamesOf(world.document)) {
    const { NamedFiles, OUTSIDE } = await import('../../main/assets/named-files');
    const files = new NamedFiles(resolve(dirname(world.path)), options);
    const path = pathOfName(files.folder, file);
    const opened = (): Promise<World | string> =>
      openWorld(path, options).then(
        ({ document }) => document,
        (error) => messageOf(error).split('\n')[0],
      );
    found.set(file, files.allows(path) ? await opened() : OUTSIDE);
  }
  warn(
    viewProblemsOf(world, (file) => found.get(file)).map((message) => ({
      severity: 'warning',
      message,
    })),
  );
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
  await warnOfDeadEnds(world, options);
  refusals.push(...(await faultsOfPictures(world, options)));
  if (refusals.length > 0) throw new Refusal(refusals.join('\n'));

  const [creations, placements] = [
    Object.keys(world.document.creations).length,
    world.placed.length,
  ];
  const text = `${path} is valid: ${counted(creations, 'creation')}, ${counted(placements, 'visible placement')}`;
  answer(options, text, { valid: true, creations, placements });
}
