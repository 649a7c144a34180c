/** Which files an export writes, and what each holds. */
import { extname } from 'node:path';

import filenamify from 'filenamify';

import {
  type ExportSettings,
  FORMAT_NAMES,
  type FormatName,
} from '../../shared/document/export-schema';
import { freeName } from '../../shared/document/fresh-name';
import { creationsShown, placementsOf } from '../../shared/document/placements';
import { Refusal } from '../../shared/refusal';
import type { OpenWorld } from '../open-world';
import { creationStage, selectionStage, type Stage, wholeStage } from './stage';

/** In characters, of up to four bytes each. Most file systems allow a name 255 bytes. */
const LONGEST_NAME = 48;

export interface Contents {
  readonly creation?: string;
  /** Ids and names of placements. */
  readonly select?: readonly (number | string)[];
}

export interface Planned {
  readonly output: string;
  readonly stage: Stage;
  /** A creation that is not placed may be unfinished, and need not stop the rest. */
  readonly isSpare: boolean;
}

export function formatOf(path: string): FormatName {
  const format = FORMAT_NAMES.find((name) => `.${name}` === extname(path).toLowerCase());
  if (format) return format;
  const endings = FORMAT_NAMES.map((name) => `.${name}`);
  throw new Refusal(
    `${path}: Kiln writes ${endings.slice(0, -1).join(', ')} or ${endings.at(-1)!} files, ` +
      'and the name must end in one of those',
  );
}

/** `STEM-NAME.EXTENSION`, safe on any system, and distinct on one that ignores letter case. */
function outputsFor(output: string, creations: readonly string[]): string[] {
  const extension = extname(output);
  const taken = new Set<string>();
  return creations.map((creation) => {
    const short = [...creation.replace(/[\s#\p{Cs}]+/gu, '_')].slice(0, LONGEST_NAME).join('');
    const safe = filenamify(short, { replacement: '_' });
    const free = freeName(safe.toLowerCase(), taken);
    const name = free === safe.toLowerCase() ? safe : free;
    return `${output.slice(0, -extension.length)}-${name}${extension}`;
  });
}

export function planOf(
  world: OpenWorld,
  output: string,
  { creation, select }: Contents,
  { each, lights, cameras }: ExportSettings,
): Planned[] {
  if (creation !== undefined && select)
    throw new Refusal('choose a creation or a selection to export, and not both');
  if (creation !== undefined)
    return [{ output, stage: creationStage(world, creation), isSpare: false }];
  const stage = select ? selectionStage(world, select) : wholeStage(world);
  const shown = creationsShown(stage.world.placed);
  const used = new Set(placementsOf(world.document).map((entry) => entry.creation));
  const spare =
    each && !select ? Object.keys(world.document.creations).filter((name) => !used.has(name)) : [];
  if (shown.length + spare.length === 0)
    throw new Refusal(`${world.path}: the result is empty, as no creation has a visible placement`);
  if (!each) {
    const omitted = {
      ...(lights === false && { lights: [] }),
      ...(cameras === false && { cameras: [] }),
    };
    return [{ output, stage: { ...stage, ...omitted }, isSpare: false }];
  }
  const creations = [...shown, ...spare];
  return outputsFor(output, creations).map((path, i) => ({
    output: path,
    stage: creationStage(world, creations[i]),
    isSpare: i >= shown.length,
  }));
}
