import { EventEmitter } from 'node:events';
import { dirname, resolve } from 'node:path';

import { fileBoxesOf } from '../shared/assets/file-boxes';
import { allFileNamesOf } from '../shared/assets/file-names';
import { fileNodesOf } from '../shared/assets/file-nodes';
import { haveSameGlass } from '../shared/document/glass-solids';
import type { Vector } from '../shared/geometry/vector';
import type { Quality } from '../shared/protocol/features';
import type { Attachment } from '../shared/protocol/attachment';
import { asArgument } from '../shared/protocol/console-text';
import type { Op } from '../shared/protocol/edits';
import { lightOverflowOf } from '../shared/light/shaded';
import type { Problem, Prompt, RecoveryOffer, Status } from '../shared/protocol/status';
import type { PainterApi } from '../shared/protocol/texels';
import type { Template } from '../shared/protocol/workspace';
import { messageOf, Refusal } from '../shared/refusal';
import { Turns } from '../shared/turns';
import { attach } from './assets/attach';
import { carryFiles } from './assets/copies';
import { digestionsEnded } from './assets/digestion';
import { FileWatch } from './assets/file-watch';
import { NamedFiles } from './assets/named-files';
import { type BakeOptions, Bakery, type Cause } from './bake/bakery';
import { seenFrom } from './bake/eye';
import { failuresOf, problemsOf } from './bake/problems';
import type { EditedDocument } from './edit/edited-document';
import { KeptDocument } from './edit/kept-document';
import { statusOf } from './edit/status';
import { untitledFile, untitledFolder } from './edit/untitled';
import { WorldFile } from './edit/world-file';
import { readTextWithMark } from './files';
import { creationsToBake, type OpenWorld } from './open-world';
import type { Loan } from './play/loan';
import { Play } from './play/play';
import { Sampling } from './sampler/sampling';
import { startingCamera } from './view/scene';
import { FarWorlds } from './views/far-worlds';
import { rememberedSampler, rememberRecent } from './workspace';

/** What to do about unsaved edits when another world is opened. */
type Unsaved = 'save' | 'discard';

export interface HostOptions extends BakeOptions {
  /** Whether this is an editor, which follows the file as others save it and journals its edits. */
  readonly watch?: boolean;
  /** What each view starts with. */
  readonly quality?: Quality | 'auto';
}

/**
 * Owns the open world and its bakes. It emits `change` whenever a view might need to hear, and
 * before that `ops` for each change of the written document, previews included.
 */
export class Host extends EventEmitter<{ change: []; ops: [readonly Op[]] }> {
  readonly bakery: Bakery;
  readonly sampling: Sampling;
  readonly play = new Play(this);
  readonly far = new FarWorlds(this, async (path, options) =>
    (await Host.open(path, options)).on('change', () => this.play.followEdit()),
  );
  /** Those who can lend a GPU to an export. */
  readonly painters = new Set<PainterApi>();
  /** The last good world, with a gesture's preview in it. */
  world!: OpenWorld;
  /** Counts the worlds opened. It stays the same over a reload or an edit. */
  opening = 0;
  /** Those that the world names. A save into another folder replaces it. */
  files!: NamedFiles;

  private loan: Loan | undefined;
  private eye: Vector | undefined;
  private kept!: KeptDocument;
  private readonly fileWatch = new FileWatch(
    (path) => this.refreshFiles(path),
    (path, error) => this.cannotFollow(path, error),
  );
  private prompt: Prompt | undefined;
  /** Loads and saves run one at a time, so that a slow one cannot overwrite a later one. */
  private readonly loads = new Turns();

  private constructor(readonly options: HostOptions) {
    super();
    this.setMaxListeners(0);
    this.sampling = new Sampling(options.sampler, () => this.bakeAgain());
    this.bakery = new Bakery(options, {
      sampler: () => this.sampling.current,
      isEditor: options.watch,
      onChange: () => this.emit('change'),
      eyeIn: (creation) => this.eye && seenFrom(this.world.placed, creation, this.eye),
    });
  }

  static async open(path: string, options: HostOptions): Promise<Host> {
    const sampler = options.sampler ?? (options.watch ? await rememberedSampler() : 'cpu');
    const host = new Host({ ...options, sampler });
    await host.open(path);
    return host;
  }

  /** The open world's document, history and selection. `open` replaces it. */
  get edited(): EditedDocument {
    return this.kept.edited;
  }

  /** The world with what play lends to the views. */
  get staged(): OpenWorld {
    return this.loan?.staged(this.world) ?? this.world;
  }

  /** The creations that placements and figures show. */
  private get shown(): string[] {
    const { creations } = this.staged.document;
    const figures = this.loan?.shown.filter((name) => Object.hasOwn(creations, name)) ?? [];
    return [...new Set([...this.edited.placements.copies.keys(), ...figures])];
  }

  /** Where file dialogs start. */
  get folder(): string {
    const { isUntitled, path } = this.kept.file;
    return isUntitled ? process.cwd() : resolve(dirname(path));
  }

  get problems(): Problem[] {
    return [...this.ownProblems(problemsOf), ...this.far.problems];
  }

  /** Its problems without the bakes' advice, and without those of its views and of the worlds that they lead to. */
  get faults(): Problem[] {
    return this.ownProblems(failuresOf);
  }

  get status(): Status {
    const { creations } = this.world.document;
    const sculpted = new Set(
      this.edited.selection.nodes.map(({ creation }) => creations[creation]),
    );
    const fileBoxes = fileBoxesOf([...sculpted]);
    const status = statusOf(this.kept, this.bakery, this.problems, this.prompt);
    return { ...status, fileBoxes, play: this.play.status };
  }

  /** One undo step. A refusal changes nothing. Gives whether anything changed. */
  edit(label: string, ops: readonly Op[]): boolean {
    return this.edited.edit(label, ops);
  }

  /** A refusal leaves the world that was open as it is. */
  open(path: string, unsaved?: Unsaved): Promise<void> {
    const read = async (): Promise<WorldFile> => new WorldFile(path, await readTextWithMark(path));
    return this.inTurn(() => this.replace(read, `world.open ${asArgument(path)}`, unsaved));
  }

  /** Opens an untitled world, which has no file until it is saved under a name. */
  create(template: Template, unsaved?: Unsaved): Promise<void> {
    return this.inTurn(() =>
      this.replace(() => untitledFile(template), `world.new ${template}`, unsaved),
    );
  }

  /** A refusal keeps the last good world, and stays among the problems until a good save. */
  reload(unsaved?: 'discard'): Promise<void> {
    return this.inTurn(async () => {
      if (this.kept.isDirty && unsaved !== 'discard') this.refuseUnsaved(undefined);
      await this.kept.reload();
      this.refreshFiles();
      this.bakeAgain();
    });
  }

  /** @param changes What to do about changes that another program has made to the file. */
  save(path?: string, changes?: 'overwrite'): Promise<void> {
    return this.inTurn(() => this.saveNow(path, changes === 'overwrite'));
  }

  recover(choice: 'restore' | 'discard'): Promise<RecoveryOffer> {
    return this.inTurn(async () => {
      // Another editor may have taken it, or have stopped since.
      await this.kept.lookForLeftWork();
      const offer = this.kept.settleOffer(choice);
      // It may have begun from another template, whose camera and scale are not this one's.
      if (choice === 'restore' && this.kept.file.isUntitled) this.opening++;
      return offer;
    });
  }

  dismissPrompt(): void {
    this.prompt = undefined;
    this.emit('change');
  }

  /** Where the viewer is, in the world. Bakes begin with the chunks nearest to it. */
  lookFrom(eye: Vector): void {
    this.eye = eye;
  }

  /** Starts the bakes that were cancelled or have failed. */
  bakeAgain(): void {
    this.bake('edit');
  }

  /** For as long as it is played in, whether it is the open world or one that a portal leads into. */
  borrow(loan: Loan | undefined): void {
    if (loan === this.loan) return;
    this.loan = loan;
    this.adopt();
    this.bake(this.edited.gesture ? 'drag' : 'edit');
    this.emit('change');
  }

  /** Resolves when no load or save is under way. */
  async loaded(): Promise<void> {
    await this.loads.idle;
  }

  /** Makes a file usable from this world. It changes nothing in the document. */
  attach(path: string): Promise<Attachment> {
    return attach(this.files, path);
  }

  /** An editor's unsaved work is offered when the world is next opened, unless it is discarded. */
  async close(unsaved?: 'discard'): Promise<void> {
    await this.loaded();
    await this.play.close();
    this.edited.cancel();
    this.bakery.cancel();
    this.sampling.close();
    await this.fileWatch.close();
    await this.far.close();
    await this.kept.close(unsaved === 'discard');
    await this.bakery.save();
  }

  /** @param command Asks for the same again, once the user has chosen about unsaved edits. */
  private async replace(
    read: () => Promise<WorldFile>,
    command: string,
    unsaved: Unsaved | undefined,
  ): Promise<void> {
    if (unsaved === 'save' && this.kept.isDirty) await this.saveNow(undefined, false, command);
    const next = new KeptDocument(await read(), this.options.watch === true, (ops) => {
      if (next === this.kept) this.documentChanged(ops);
    });
    await next.lookForLeftWork();
    const previous = this.kept as KeptDocument | undefined;
    if (previous?.isDirty && unsaved !== 'discard') this.refuseUnsaved(command);
    const stopped = this.play.abandon();
    this.kept = next;
    this.files = this.filesBeside(next.file);
    this.opening++;
    this.adopt();
    this.eye = startingCamera(this.world)?.position;
    this.bake('open');
    await stopped;
    await previous?.close(true);
    await this.watch();
  }

  private ownProblems(ofBakes: typeof problemsOf): Problem[] {
    return [
      ...this.kept.problems,
      ...ofBakes(this.world, this.bakery.bakes),
      ...this.sampling.problems,
      ...this.play.problems,
      ...lightOverflowOf(this.world.document),
    ];
  }

  private documentChanged(ops: readonly Op[]): void {
    const before = this.world.document;
    this.adopt();
    this.emit('ops', ops);
    this.play.followEdit();
    const baked = this.bakery.bakes.creations;
    const { shown } = this;
    const bakesHold =
      before.creations === this.world.document.creations &&
      haveSameGlass(before, this.world.document) &&
      baked.size === shown.length &&
      shown.every((name) => baked.has(name));
    if (bakesHold) this.emit('change');
    else this.bake(this.edited.gesture ? 'drag' : 'edit');
  }

  private adopt(): void {
    const { name: path, placements } = this.edited;
    this.files.materials.lent = this.loan?.goods.materials;
    const document = this.files.supply(this.edited.document);
    const world = this.world as OpenWorld | undefined;
    if (world?.document !== document || world.path !== path)
      this.world = { path, document, placed: placements.placed };
    if (this.options.watch) this.fileWatch.follow(this.files.paths);
  }

  private filesBeside({ path, isUntitled }: WorldFile): NamedFiles {
    return new NamedFiles(isUntitled ? untitledFolder() : resolve(dirname(path)), this.options);
  }

  /** Reads one of the world's files again, or all. */
  refreshFiles(path?: string): void {
    if (this.files.materials.refresh(path)) this.emit('change');
    if (!this.files.refresh(path)) return;
    this.adopt();
    this.bakeAgain();
  }

  private cannotFollow(path: string, error: unknown): void {
    this.kept.fileError = `${path}: changes to it cannot be followed: ${messageOf(error)}`;
    this.emit('change');
  }

  private bake(cause: Cause): void {
    const { shown, staged } = this;
    this.bakery.want(creationsToBake(staged, this.options.cell, shown), cause);
    if (!this.options.watch || cause === 'drag') return;
    // A bake from the store needs no digests, and the tools soon will.
    const named = shown
      .map((name) => staged.document.creations[name])
      .filter((creation) => fileNodesOf(creation).length > 0);
    if (named.length > 0)
      void Promise.all(named.map(digestionsEnded)).then(() => this.emit('change'));
  }

  /** @param next The command that waits for this save. */
  private async saveNow(
    path: string | undefined,
    overwrite: boolean,
    next?: string,
  ): Promise<void> {
    const { kept } = this;
    const { file } = kept;
    if (file.isUntitled && path === undefined) {
      this.prompt = { kind: 'unnamed', next };
      throw new Refusal('this world has no file yet. Name one: world.save PATH');
    }
    const files = path === undefined ? this.files : this.files.beside(path);
    let takeCopiesBack: (() => Promise<void>) | undefined;
    try {
      if (files.folder !== this.files.folder)
        takeCopiesBack = await carryFiles(
          allFileNamesOf(this.edited.document),
          this.files,
          files,
          path,
        );
      await kept.save(path, overwrite);
    } catch (error) {
      await takeCopiesBack?.();
      const isConflict = kept.conflict && !overwrite && path === undefined;
      if (!isConflict) this.prompt = { kind: 'save-failed', cause: messageOf(error), path };
      throw error;
    }
    if (kept.file === file) return;
    const { creations } = this.world.document;
    this.files = files;
    this.adopt();
    if (this.world.document.creations !== creations) this.bakeAgain();
    await file.close();
    await this.watch();
  }

  private refuseUnsaved(next: string | undefined): never {
    this.prompt = { kind: 'unsaved', next };
    const choices = next === undefined ? '"discard"' : '"save" or "discard"';
    throw new Refusal(`${this.world.path} has unsaved edits. Add ${choices} to the command.`);
  }

  private async watch(): Promise<void> {
    const { kept } = this;
    if (!this.options.watch || kept.file.isUntitled) return;
    await rememberRecent(kept.file.path);
    await kept.file.watch(
      // The failure is not lost: it stays among the problems.
      () => void this.queued(() => this.kept.follow()).catch(() => undefined),
      (error) => this.cannotFollow(kept.file.path, error),
    );
  }

  /** For what the user asks, which also answers any prompt. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.queued(() => {
      this.prompt = undefined;
      return work();
    });
  }

  private queued<T>(work: () => Promise<T>): Promise<T> {
    return this.loads.take(work, () => this.emit('change'));
  }
}
