/**
 * The files that one world names. It reads each once, and gives every node that is made from one the
 * key of its digest. The key hashes the file's content, so whatever compares, bakes or stores a
 * creation sees a changed file as a changed node.
 */
import { createHash } from 'node:crypto';
import { dirname, resolve } from 'node:path';

import { type FileNode, fileNameOf, fileNodesOf, fileUseOf } from '../../shared/assets/file-nodes';
import type { MeshConvention } from '../../shared/assets/meshes/formats';
import type { FileKind, Recipe } from '../../shared/assets/recipes';
import { type GroupEntry, isGroup, type NodeEntry } from '../../shared/document/node-schema';
import type { Creation, World } from '../../shared/document/schema';
import type { Supplied } from '../../shared/field/shapes/from-files/file-shape';
import { scaleOf } from '../../shared/geometry/affine';
import { Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { BUNDLED_FONT } from '../paths';
import { DIGESTER_IDENTITY, digestElsewhere } from './digesters';
import { Digestion } from './digestion';
import { MaterialFiles } from './material-files';
import { type Content, isAllowed, markOf, pathOfName, readContent } from './named-file';

export interface FileOptions {
  /** Folders besides the world's own in which its files may lie. */
  readonly allow?: readonly string[];
  /** Overrides that of every creation and bake group. */
  readonly cell?: number;
}

interface NamedFile {
  /** Missing for the bundled font. */
  readonly name: string | undefined;
  readonly kind: FileKind;
  /** Or why it cannot be read. */
  readonly content: Content | string;
}

/** The cell of the nearest bake group or creation, and the most by which a node there is enlarged. */
interface Setting {
  readonly cell: number;
  readonly scale: number;
}

export const OUTSIDE =
  "it lies outside the world's folder. Move it there, or start Kiln with --allow and its folder";

const idOf = (kind: FileKind, name: string | undefined): string => JSON.stringify([kind, name]);

/** Keeps each node's digestion alive. */
const digestions = new WeakMap<object, Digestion>();

export function digestionOf(content: Content, recipe: Recipe, subject: string): Digestion {
  const { bytes, hash, extension } = content;
  const parts = JSON.stringify([DIGESTER_IDENTITY, subject, hash, recipe]);
  const key = createHash('sha256').update(parts).digest('hex').slice(0, 32);
  return Digestion.of(key, () => digestElsewhere({ bytes, extension, recipe }, subject));
}

export class NamedFiles {
  readonly materials: MaterialFiles;

  private files = new Map<string, NamedFile>();
  /** By what the document has. They are made again when a file is read that they did not know. */
  private supplied = new WeakMap<object, { setting: Setting; result: object }>();
  private last: { written: World['creations']; supplied: World['creations'] } | undefined;
  private lastWorld: { written: World; supplied: World } | undefined;

  /** @param folder The one that names are relative to. */
  constructor(
    readonly folder: string,
    private readonly options: FileOptions,
  ) {
    this.materials = new MaterialFiles(
      this,
      (kind, name) => this.read(kind, kind === 'font' && !name ? undefined : name).content,
    );
  }

  /** Those of a world at another path, with the same folders allowed. */
  beside(world: string): NamedFiles {
    return new NamedFiles(resolve(dirname(world)), this.options);
  }

  /** Those of the same folder, with none read yet. */
  empty(): NamedFiles {
    return new NamedFiles(this.folder, this.options);
  }

  /** Of the files that the last world named, and was allowed to. */
  get paths(): string[] {
    const ofShapes = [...this.files.values()].flatMap(({ name, content }) =>
      name && content !== OUTSIDE ? pathOfName(this.folder, name) : [],
    );
    return [...ofShapes, ...this.materials.paths];
  }

  allows(path: string): boolean {
    return isAllowed(
      path,
      [this.folder, ...(this.options.allow ?? [])].map((each) => resolve(each)),
    );
  }

  /** The same world, if it names no files. What has not changed keeps its identity. */
  supply(document: World): World {
    this.materials.keepOnly(document);
    const written = document.creations;
    if (this.last?.written !== written) {
      this.keepOnly(Object.values(written).flatMap(fileNodesOf));
      const entries = Object.entries(written).map(([name, creation]): [string, Creation] => [
        name,
        this.within(creation, { cell: creation.cell, scale: 1 }),
      ]);
      const isSame = entries.every(([name, creation]) => creation === written[name]);
      this.last = { written, supplied: isSame ? written : Object.fromEntries(entries) };
    }
    const creations = this.last.supplied;
    if (creations === written) return document;
    if (this.lastWorld?.written !== document || this.lastWorld.supplied.creations !== creations)
      this.lastWorld = { written: document, supplied: { ...document, creations } };
    return this.lastWorld.supplied;
  }

  /** Reads one file again, or all. Gives whether any has changed. */
  refresh(path?: string): boolean {
    let hasChanged = false;
    for (const [id, known] of this.files) {
      if (!known.name || (path !== undefined && path !== pathOfName(this.folder, known.name)))
        continue;
      const file = this.read(known.kind, known.name);
      if (markOf(file.content) === markOf(known.content)) continue;
      this.files.set(id, file);
      hasChanged = true;
    }
    if (hasChanged) this.forget();
    return hasChanged;
  }

  private forget(): void {
    this.supplied = new WeakMap();
    this.last = undefined;
  }

  /** A file that no node names is not followed, so it is read anew if an undo brings it back. */
  private keepOnly(nodes: readonly FileNode[]): void {
    const used = new Set(nodes.map((node) => idOf(fileUseOf(node)!.kind, fileNameOf(node))));
    if ([...this.files.keys()].every((id) => used.has(id))) return;
    this.files = new Map([...this.files].filter(([id]) => used.has(id)));
    this.forget();
  }

  private read(kind: FileKind, name: string | undefined): NamedFile {
    const path = name === undefined ? BUNDLED_FONT : pathOfName(this.folder, name);
    try {
      if (name === '') throw new Refusal('no file is chosen yet');
      if (name !== undefined && !this.allows(path)) throw new Refusal(OUTSIDE);
      return { name, kind, content: readContent(path, kind) };
    } catch (error) {
      if (error instanceof Refusal) return { name, kind, content: error.message };
      throw error;
    }
  }

  private once<Made extends object>(part: Made, setting: Setting, make: () => Made): Made {
    const known = this.supplied.get(part);
    if (known?.setting.cell !== setting.cell || known.setting.scale !== setting.scale)
      this.supplied.set(part, { setting, result: make() });
    return this.supplied.get(part)!.result as Made;
  }

  private within<Owner extends Creation | GroupEntry>(owner: Owner, setting: Setting): Owner {
    if (fileNodesOf(owner).length === 0) return owner;
    return this.once(owner, setting, () => ({
      ...owner,
      shapes: owner.shapes.map((node) => this.node(node, setting)),
    }));
  }

  private node(node: NodeEntry, outer: Setting): NodeEntry {
    if (node.hidden || !(isGroup(node) || fileUseOf(node))) return node;
    const scale = outer.scale * Math.max(...scaleOf(node).map(Math.abs));
    const setting = { cell: (node.bake || {}).cell ?? outer.cell, scale };
    if (isGroup(node)) return this.within(node, setting);
    return this.once(node, setting, () => this.shape(node, setting));
  }

  private shape(node: FileNode, { cell, scale }: Setting): FileNode {
    const [use, name] = [fileUseOf(node)!, fileNameOf(node)];
    const id = idOf(use.kind, name);
    if (!this.files.has(id)) this.files.set(id, this.read(use.kind, name));
    const { content } = this.files.get(id)!;
    const subject = name === undefined ? 'the bundled font' : `${use.key} ${quoted(name)}`;
    if (typeof content === 'string') return { ...node, unread: `${subject}: ${content}` };
    const { units, up } = node as Partial<MeshConvention>;
    const recipe: Recipe =
      node.bake === false
        ? { product: 'triangles', units, up }
        : use.recipe(node, (this.options.cell ?? cell) / scale);
    const digestion = digestionOf(content, recipe, subject);
    const supplied = { ...node, digest: digestion.key } satisfies Supplied;
    digestions.set(supplied, digestion);
    return supplied;
  }
}
