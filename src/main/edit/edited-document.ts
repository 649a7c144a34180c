import { diff } from '../../shared/document/diff';
import { Draft } from '../../shared/document/draft';
import { shownPointer } from '../../shared/document/fault';
import { type JsonObject, valueAt } from '../../shared/document/json';
import { LiveWorld } from '../../shared/document/live-world';
import type { PlacementIndex } from '../../shared/document/placement-index';
import { readDocument } from '../../shared/document/read';
import { rewrite } from '../../shared/document/rewrite/rewrite';
import type { Source } from '../../shared/document/rewrite/source';
import {
  type Followed,
  followSelection,
  joinSelections,
  nodeAddressOf,
  NOTHING_SELECTED,
  pathOfNode,
} from '../../shared/document/selection';
import { transact, withIds } from '../../shared/document/transaction';
import { applyOps, type Op, type Selection } from '../../shared/protocol/edits';
import { Refusal } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import { type Crossing, History, type Step } from './history';

/** A committed change, as a journal keeps it. */
export type Change = { readonly ops: readonly Op[] } | { readonly text: string };

export interface DocumentListener {
  /** After the history has moved, and before `changed`. */
  committed(change: Change, wasDirty: boolean): void;
  /** The document (previews included), the selection or the history is different. */
  changed(ops: readonly Op[]): void;
}

export interface Gesture {
  readonly label: string;
  readonly before: JsonObject;
  readonly selectionBefore: Selection;
  /** The last selection that was made, and the document that it was made in. */
  chosen: { readonly selection: Selection; readonly written: JsonObject };
  /** The last preview. */
  draft: Draft<JsonObject>;
}

/** A world under edit: transactions, gestures, history and selection. It knows no file. */
export class EditedDocument {
  readonly history = new History();
  selection = NOTHING_SELECTED;
  gesture: Gesture | undefined;

  private readonly live: LiveWorld;
  /** It outlasts saves, so that undoing a removal brings its comments back too. */
  private source: Source;
  private lastText: Source | undefined;

  /** @param name What refusals call the file. */
  constructor(
    public name: string,
    text: string,
    private readonly listener: DocumentListener,
  ) {
    const { written, document } = readDocument(name, text);
    this.live = new LiveWorld(withIds(written), document);
    this.source = { text, written: this.live.written };
  }

  /** As the user wrote it, with no defaults but with every placement's id. */
  get written(): JsonObject {
    return this.live.written;
  }

  get document(): LiveWorld['document'] {
    return this.live.document;
  }

  get placements(): PlacementIndex {
    return this.live.placements;
  }

  /** Of what is committed. */
  text(): string {
    const written = this.gesture?.before ?? this.written;
    if (this.lastText?.written !== written)
      this.lastText = { written, text: rewrite(this.source, written) };
    return this.lastText.text;
  }

  /** Gives whether it changed anything. */
  edit(label: string, ops: readonly Op[]): boolean {
    this.refuseDuringGesture();
    const [before, { selection }] = [this.written, this];
    const draft = this.attempt(before, ops);
    if (draft.ops.length === 0) return false;
    const { kept, lost } = this.follow(selection, before);
    this.selection = kept;
    this.addStep(label, draft, lost, this.source);
    this.listener.changed(draft.ops);
    return true;
  }

  replaceText(label: string, text: string): void {
    this.refuseDuringGesture();
    const before = this.written;
    const ops = diff(before, withIds(readDocument(this.name, text).written));
    if (ops.length === 0 && text === this.text()) return;
    const draft = new Draft(before).apply(ops);
    this.live.advance(draft.document);
    const { kept, lost } = this.follow(this.selection, before);
    this.selection = kept;
    this.addStep(label, draft, lost, { text, written: draft.document });
    this.listener.changed(ops);
  }

  /** Gives the label of the step, or nothing if there is none. A gesture under way is that step. */
  undo(): string | undefined {
    const { gesture, history } = this;
    this.cancel();
    return gesture?.label ?? this.cross(history.done, history.undone, 'back', 'forward');
  }

  redo(): string | undefined {
    this.refuseDuringGesture();
    return this.cross(this.history.undone, this.history.done, 'forward', 'back');
  }

  begin(label: string): Gesture {
    this.cancel();
    const { written, selection } = this;
    return (this.gesture = {
      label,
      before: written,
      selectionBefore: selection,
      chosen: { selection, written },
      draft: new Draft(written),
    });
  }

  /** A refusal leaves the last preview standing. */
  preview(gesture: Gesture | undefined, ops: readonly Op[]): void {
    this.refuseEnded(gesture);
    const takeBack = gesture.draft.inverse;
    gesture.draft = this.attempt(gesture.before, ops);
    this.selection = this.follow(gesture.chosen.selection, gesture.chosen.written).kept;
    this.listener.changed([...takeBack, ...gesture.draft.ops]);
  }

  commit(gesture: Gesture | undefined): void {
    this.refuseEnded(gesture);
    this.gesture = undefined;
    const { label, draft, selectionBefore, before } = gesture;
    if (draft.ops.length === 0) return;
    this.addStep(label, draft, this.follow(selectionBefore, before).lost, this.source);
    this.listener.changed([]);
  }

  cancel(): void {
    const { gesture } = this;
    if (!gesture) return;
    this.gesture = undefined;
    this.live.advance(gesture.before);
    this.selection = gesture.selectionBefore;
    this.listener.changed(gesture.draft.inverse);
  }

  /** It is no undo step. */
  select(selection: Selection): void {
    for (const id of selection.placements)
      if (!this.placements.get(id))
        throw new Refusal(`${this.name}: no placement has the id ${id}`);
    for (const path of selection.nodes.map(pathOfNode)) {
      if (!nodeAddressOf(path) || valueAt(this.written, path) === undefined)
        throw new Refusal(`${this.name}: ${shownPointer(path)}: no node is there`);
    }
    this.selection = joinSelections(selection);
    if (this.gesture) this.gesture.chosen = { selection: this.selection, written: this.written };
    this.listener.changed([]);
  }

  private attempt(before: JsonObject, ops: readonly Op[]): Draft<JsonObject> {
    try {
      const draft = transact(before, ops);
      this.live.advance(draft.document);
      return draft;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(error.message.replace(/^/gm, () => `${this.name}: `));
    }
  }

  private follow(selection: Selection, before: JsonObject): Followed {
    const hasPlacement = (id: number): boolean => this.placements.get(id) !== undefined;
    return followSelection(selection, before, this.written, hasPlacement);
  }

  private addStep(label: string, draft: Draft<JsonObject>, lost: Selection, source: Source): void {
    const wasDirty = this.history.isDirty;
    const forward = { ops: draft.ops, source, reselect: NOTHING_SELECTED };
    const back = { ops: draft.inverse, source: this.source, reselect: lost };
    this.history.add({ label, forward, back });
    this.arrive(forward, wasDirty);
  }

  private cross(
    from: Step[],
    to: Step[],
    way: 'forward' | 'back',
    otherWay: 'forward' | 'back',
  ): string | undefined {
    const step = from.at(-1);
    if (!step) return undefined;
    const [before, wasDirty] = [this.written, this.history.isDirty];
    const { ops, reselect } = step[way];
    this.live.advance(applyOps(before, ops));
    const { kept, lost } = this.follow(this.selection, before);
    this.selection = reselect === NOTHING_SELECTED ? kept : joinSelections(kept, reselect);
    step[otherWay].reselect = lost;
    to.push(from.pop()!);
    this.arrive(step[way], wasDirty);
    this.listener.changed(ops);
    return step.label;
  }

  private arrive({ ops, source }: Crossing, wasDirty: boolean): void {
    if (source === this.source) return this.listener.committed({ ops }, wasDirty);
    this.source = source;
    this.lastText = undefined;
    const text = source.written === this.written ? source.text : this.text();
    this.listener.committed({ text }, wasDirty);
  }

  private refuseDuringGesture(): void {
    if (this.gesture)
      throw new Refusal(`${quoted(this.gesture.label)} is under way. Finish or cancel it first.`);
  }

  private refuseEnded(gesture: Gesture | undefined): asserts gesture is Gesture {
    if (!gesture || gesture !== this.gesture)
      throw new Refusal('the gesture was cancelled, or has not begun');
  }
}
