import { resolve } from 'node:path';

import { z } from 'zod';

import { studioOnDawn } from '../cli/dawn-studio';
import { NamedFiles } from '../main/assets/named-files';
import { type BakeOptions, Bakery } from '../main/bake/bakery';
import type { Bakes, Part } from '../main/bake/parts';
import { problemsOf, refuseErrors } from '../main/bake/problems';
import { creationsToBake, type OpenWorld, worldOf } from '../main/open-world';
import { isUnbaked } from '../shared/document/bake-groups';
import { MOST_FAULTS_SHOWN, TextRefusal } from '../shared/document/fault';
import type { JsonObject } from '../shared/document/json';
import { readDocument, type Reading } from '../shared/document/read';
import { join } from '../shared/mesh/join';
import { joinUnbaked } from '../shared/mesh/unbaked/join';
import { Refusal } from '../shared/refusal';
import { Turns } from '../shared/turns';
import type { WorldDocument } from './generated/document';
import { checked, checkedExportOptions } from './options';
import { solidsOf } from './solids';
import type { Baked, Exported, ExportOptions, Mesh, Solids, World, WorldOptions } from './types';

/** Reads a value as its file would be. There is no such file, so faults lose their lines and columns. */
export function readWritten(written: unknown): Reading {
  try {
    return readDocument('', JSON.stringify(written));
  } catch (error) {
    if (!(error instanceof TextRefusal)) throw error;
    const lines = error.faults.map(({ message }, i) =>
      i < MOST_FAULTS_SHOWN ? message : 'and more',
    );
    throw new Refusal(lines.join('\n'));
  }
}

function meshOf({ creation, group, solid, bake }: Part): Mesh {
  const { positions, normals, indices, materials } = (isUnbaked(solid) ? joinUnbaked : join)(
    bake.chunks,
  );
  const palette = [...bake.facts!.palette];
  return { creation, group, positions, normals, indices, materials, palette };
}

export class LibraryWorld implements World {
  readonly #written: JsonObject;
  readonly #world: OpenWorld;
  readonly #files: NamedFiles;
  readonly #options: BakeOptions;
  #bakery: Bakery | undefined;
  /** A bakery holds one set of creations, so bakes and exports take turns. */
  readonly #turns = new Turns();

  /** @param name What refusals call it. */
  constructor(name: string, { written, document }: Reading, options: WorldOptions) {
    const { folder = '.', allow = [], cell, threads, cache } = options;
    this.#options = {
      ...{ cell, threads, allow: allow.map((each) => resolve(each)), defersLevels: true },
      ...(cache === false ? { cache } : { cacheDir: cache && resolve(cache) }),
    };
    this.#written = written;
    this.#files = new NamedFiles(resolve(folder), this.#options);
    this.#world = { ...worldOf(name, this.#files.supply(document)), folder: this.#files.folder };
  }

  get document(): WorldDocument {
    return structuredClone(this.#written) as WorldDocument;
  }

  bake(): Promise<Baked> {
    return this.#inTurn(async () => {
      const bakes = await this.#baked(this.#world);
      const problems = problemsOf(this.#world, bakes);
      refuseErrors(problems);
      return { meshes: bakes.parts.map(meshOf), warnings: problems.map(({ message }) => message) };
    });
  }

  async query(): Promise<Solids> {
    const { solidWorldOf } = await import('../main/query/solid-world-of');
    return solidsOf(await solidWorldOf(this.#world));
  }

  export(path: string, options: ExportOptions = {}): Promise<Exported> {
    return this.#inTurn(async () => {
      const asked = { ...checkedExportOptions(options), output: checked('path', z.string(), path) };
      const { exportWorld } = await import('../main/export/export');
      const { files, bytes, triangles, error, warnings } = await exportWorld(this.#world, asked, {
        bake: (world) => this.#baked(world),
        studio: () => studioOnDawn(this.#files),
      });
      return { files, bytes, triangles, error, warnings };
    });
  }

  async #baked(world: OpenWorld): Promise<Bakes> {
    const bakery = (this.#bakery ??= new Bakery(this.#options));
    await bakery.save();
    bakery.want(creationsToBake(world, this.#options.cell));
    await bakery.settled();
    return bakery.bakes;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#turns.take(work, () => this.#bakery?.save());
  }
}
