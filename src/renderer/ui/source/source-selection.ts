/** Marks what is chosen in the text, and chooses what the cursor is put in. */
import { findNodeAtLocation, getLocation, type Node, parseTree } from 'jsonc-parser';
import { editor, Range } from 'monaco-editor/editor';

import { type KeyPath, pointerOf } from '../../../shared/document/fault';
import { canonicalName } from '../../../shared/document/json';
import { nodeAddressOf } from '../../../shared/document/selection';
import { entryAt } from '../../../shared/document/written';
import { SECTIONS } from '../../tools/outline/rows';
import { enterCreation } from '../actions/things';
import { useDocument } from '../document';
import { choose, subjectPaths, useOthers } from '../subjects';
import { useSource } from './source-state';
import { model } from './source-text';

const MOST_MARKED = 200;

let parsed: { version: number; tree: Node | undefined } | undefined;

function rangeOf(path: KeyPath): Range | undefined {
  const version = model.getVersionId();
  if (parsed?.version !== version)
    parsed = { version, tree: parseTree(model.getValue(), [], { allowTrailingComma: true }) };
  const node = parsed.tree && findNodeAtLocation(parsed.tree, [...path]);
  return (
    node &&
    Range.fromPositions(
      model.getPositionAt(node.offset),
      model.getPositionAt(node.offset + node.length),
    )
  );
}

/** The innermost thing that a place in the text belongs to. */
function thingAt(offset: number): KeyPath | undefined {
  const keys = getLocation(model.getValue(), offset).path.map((key) =>
    typeof key === 'string' ? canonicalName(key) : key,
  );
  const { document } = useDocument.getState();
  const isThing = (path: KeyPath): boolean =>
    path.length > 2
      ? !!nodeAddressOf(path)
      : path.length === 2
        ? SECTIONS.some((top) => top === path[0])
        : path[0] === 'sky';
  return keys
    .map((_, i) => keys.slice(0, i + 1))
    .findLast((path) => isThing(path) && entryAt(document, path));
}

function isInStep(): boolean {
  const { state, size } = useSource.getState();
  return state === 'same' && size === 'small';
}

/** Gives the function that stops it. */
export function followSelection(source: editor.ICodeEditor): () => void {
  const marks = source.createDecorationsCollection();
  /** The pointer of what was last scrolled to, or was chosen in the text itself. */
  let revealed: string | undefined;
  const mark = (): void => {
    const paths = isInStep() ? subjectPaths().slice(0, MOST_MARKED) : [];
    const ranges = paths.flatMap((path) => rangeOf(path) ?? []);
    marks.set(
      ranges.map((range) => ({
        range,
        options: { className: 'source-chosen', linesDecorationsClassName: 'source-chosen-line' },
      })),
    );
    const first = ranges.length > 0 ? pointerOf(paths[0]) : undefined;
    if (first !== undefined && first !== revealed)
      source.revealRangeNearTopIfOutsideViewport(
        ranges[0].collapseToStart(),
        editor.ScrollType.Immediate,
      );
    if (isInStep()) revealed = first;
  };
  const listeners = [
    model.onDidChangeContent(() => queueMicrotask(mark)),
    source.onDidChangeCursorPosition(({ reason, position }) => {
      if (reason !== editor.CursorChangeReason.Explicit || !isInStep()) return;
      const path = thingAt(model.getOffsetAt(position));
      if (!path || subjectPaths().map(pointerOf).join() === pointerOf(path)) return;
      if (path.length > 2) enterCreation(String(path[1]));
      else if (path[0] === 'placements') useDocument.setState({ entered: undefined });
      revealed = pointerOf(path);
      void choose([path]);
    }),
  ];
  const stops = [
    useDocument.subscribe(({ selection }, before) => selection !== before.selection && mark()),
    useOthers.subscribe(mark),
    useSource.subscribe(mark),
  ];
  mark();
  return () => {
    for (const listener of listeners) listener.dispose();
    for (const stop of stops) stop();
  };
}
