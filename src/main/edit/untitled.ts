import { join } from 'node:path';

import type { Template } from '../../shared/protocol/workspace';
import { readText } from '../files';
import { homeFolder } from '../home';
import { TEMPLATES_FOLDER } from '../paths';
import { WorldFile } from './world-file';

/** Every untitled world has the same path, so the next one finds the work that the last one left. */
export async function untitledFile(template: Template): Promise<WorldFile> {
  const text = await readText(join(TEMPLATES_FOLDER, `${template}.world.json`));
  return new WorldFile(join(homeFolder(), 'Untitled.world.json'), text, true);
}

/** Holds the files that untitled worlds name, until a first save copies them beside the world. */
export function untitledFolder(): string {
  return join(homeFolder(), 'Untitled files');
}
