/** The files that one world's materials, screens and shader panes name. Each is read when it is first asked for. */
import { pictureFileNamesOf } from '../../shared/assets/file-names';
import { areSame } from '../../shared/causes';
import type { FileKind } from '../../shared/assets/recipes';
import type { World } from '../../shared/document/schema';
import type { Writing } from '../../shared/document/views/faces';
import { MATERIAL_LIMITS, PANE_LIMITS } from '../../shared/limits';
import { fileNamesOf, type ImageUse } from '../../shared/materials/maps';
import type { Texels } from '../../shared/protocol/materials';
import { Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { digestElsewhere } from './digesters';
import { type Content, markOf, pathOfName } from './named-file';

/** One version of a file. It is replaced when the file changes. */
export class MaterialFile {
  private readonly decoded = new Map<ImageUse, Promise<Texels>>();

  /** @param content Or why it cannot be read. */
  constructor(
    readonly kind: FileKind,
    readonly name: string,
    readonly content: Content | string,
  ) {}

  /** A refusal names the file. */
  get text(): string {
    const { bytes } = this.readable();
    try {
      return new TextDecoder('utf-8', { fatal: true }).decode(bytes.slice());
    } catch {
      throw new Refusal(`${this.subject}: it is not UTF-8 text. Save it again as UTF-8`);
    }
  }

  get subject(): string {
    return this.kind === 'font' && !this.name
      ? 'the bundled font'
      : `${this.kind} ${quoted(this.name)}`;
  }

  /** A refusal names the file. */
  async texels(use: ImageUse): Promise<Texels> {
    const order = { ...this.readable(), recipe: { product: 'texels', use } as const };
    if (!this.decoded.has(use))
      this.decoded.set(use, digestElsewhere(order, this.subject) as Promise<Texels>);
    return this.decoded.get(use)!;
  }

  /** Of a font. A refusal names the file. */
  async inscription({ text, align }: Writing): Promise<Texels> {
    const recipe = { product: 'inscription', text, align } as const;
    return digestElsewhere({ ...this.readable(), recipe }, this.subject) as Promise<Texels>;
  }

  readable(): Content {
    if (typeof this.content === 'string') throw new Refusal(`${this.subject}: ${this.content}`);
    return this.content;
  }
}

/** Files past the limits are never read. */
const MOST_FOLLOWED = 2 * (MATERIAL_LIMITS.images + MATERIAL_LIMITS.shaders + PANE_LIMITS.panes);

export class MaterialFiles {
  /** Rises when a file that was read has changed. */
  version = 0;
  names: ReadonlySet<string> = new Set();
  /** Of those that the world may name. */
  paths: readonly string[] = [];

  /** Those that play lends to the world. `keepOnly` counts their files in. */
  lent: World['materials'];

  /** The parts of the world that name them. */
  sections: readonly unknown[] = [];
  private readonly files = new Map<string, MaterialFile>();

  constructor(
    private readonly home: { readonly folder: string; allows(path: string): boolean },
    private readonly read: (kind: FileKind, name: string) => Content | string,
  ) {}

  /** A file that nothing names is not followed, so it is read anew if an undo brings it back. */
  keepOnly(world: World): void {
    const sections = [world.materials, world.screens, world.decals, world.shaderPanes, this.lent];
    if (areSame(sections, this.sections)) return;
    this.sections = sections;
    this.names = new Set([
      ...pictureFileNamesOf(world),
      ...Object.values(this.lent ?? {}).flatMap(fileNamesOf),
    ]);
    this.paths = [...this.names]
      .map((name) => pathOfName(this.home.folder, name))
      .filter((path) => this.home.allows(path))
      .slice(0, MOST_FOLLOWED);
    for (const [id, { name }] of this.files)
      if (name && !this.names.has(name)) this.files.delete(id);
  }

  /** A font with no name is the bundled one. */
  named(kind: FileKind, name: string): MaterialFile {
    const id = `${kind} ${name}`;
    if (!this.files.has(id))
      this.files.set(id, new MaterialFile(kind, name, this.read(kind, name)));
    return this.files.get(id)!;
  }

  /** Reads one file again, or all. Gives whether any has changed. */
  refresh(path?: string): boolean {
    const { version } = this;
    for (const [id, { kind, name, content: known }] of this.files) {
      if (path !== undefined && path !== pathOfName(this.home.folder, name)) continue;
      const content = this.read(kind, name);
      if (markOf(content) === markOf(known)) continue;
      this.files.set(id, new MaterialFile(kind, name, content));
      this.version++;
    }
    return version !== this.version;
  }
}
