/** How a page changes the host's document, and how it keeps a mirror of it. */
import { Draft } from '../document/draft';
import type { KeyPath, TextFault } from '../document/fault';
import type { JsonObject } from '../document/json';

/** One change to the document as it is written. Each op's paths are read after those before it. */
export type Op =
  /** Replaces a value, or adds a key at the end of its object. */
  | { readonly op: 'set'; readonly path: KeyPath; readonly value: unknown }
  /** Adds an item before that index, or a key that must be new. `at` is its place among the keys. */
  | { readonly op: 'insert'; readonly path: KeyPath; readonly value: unknown; readonly at?: number }
  | { readonly op: 'remove'; readonly path: KeyPath }
  /** From a list into any list. `to` is read once the item has been taken out. */
  | { readonly op: 'move'; readonly path: KeyPath; readonly to: KeyPath }
  /** The key keeps its place, unless `at` gives another. What refers to it is not changed. */
  | { readonly op: 'rename'; readonly path: KeyPath; readonly key: string; readonly at?: number };

/** Changes nothing in place, and what the ops do not touch keeps its identity. It does not validate. */
export function applyOps<Document>(document: Document, ops: readonly Op[]): Document {
  return new Draft(document).apply(ops).document;
}

export interface NodeAddress {
  readonly creation: string;
  /** From the creation, such as `['shapes', 2, 'shapes', 0]`. */
  readonly path: KeyPath;
}

export interface Selection {
  /** By id. */
  readonly placements: readonly number[];
  readonly nodes: readonly NodeAddress[];
}

/** What a mirror lacks. It shows a gesture's preview as if it were committed. */
export interface DocumentUpdate {
  /** As written, with no defaults. It comes first, and again for each world that is opened. */
  readonly document?: JsonObject;
  readonly ops: readonly Op[];
  /** When it has changed. */
  readonly selection?: Selection;
}

export interface Mirror {
  readonly document: JsonObject;
  readonly selection: Selection;
}

export function updatedMirror(mirror: Mirror | undefined, update: DocumentUpdate): Mirror {
  return {
    document: applyOps(update.document ?? mirror!.document, update.ops),
    selection: update.selection ?? mirror!.selection,
  };
}

/** A refused call throws and changes nothing. One that returns has been journalled. */
export interface EditApi {
  /** One undo step, unless it changes nothing. */
  edit(label: string, ops: readonly Op[]): void;
  /** Starts a gesture, and cancels any other. Until it ends, other edits are refused. */
  begin(label: string): void;
  /** Replaces the last preview: the ops apply to the document as it was at `begin`. */
  preview(ops: readonly Op[]): void;
  /** Makes the last preview that was accepted one undo step. */
  commit(): void;
  /** Does nothing if there is no gesture. */
  cancel(): void;
  select(selection: Selection): void;
  /** What a save would write, without a byte-order mark. */
  text(): string;
  /** One undo step, comments included. If it gives any faults, nothing has changed. */
  replaceText(text: string): readonly TextFault[];
}

/** What a host offers a page that edits. A headless view never asks, and so is sent no document. */
export interface DocumentApi extends EditApi {
  /** From now on the page is sent updates, and has each before the call that caused it returns. */
  followDocument(): void;
}

/** What a page that follows the document offers its host. */
export interface MirrorApi {
  updateDocument(update: DocumentUpdate): void;
}
