/** Keeps Monaco's text and the host's document the same. It outlives the panel, and so does typing. */
import { editor, MarkerSeverity, Range, Uri } from 'monaco-editor/editor';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';

import worldSchema from '../../../../resources/world.schema.json';
import type { TextFault } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { textChange } from '../../tools/text-change';
import { showPanel } from '../dock-control';
import { edits, useDocument } from '../document';
import { shell } from '../host-port';
import { useEditor } from '../store';
import { useSource } from './source-state';

/** In characters. Past the first, reading the text at every pause would stall the host. */
const LARGE_TEXT = 2 ** 20;
const HUGE_TEXT = 2 ** 25;

const APPLY_AFTER_MS = 500;
const FETCH_AFTER_MS = { small: 120, large: 1500 };

export const model = editor.createModel('', 'json', Uri.parse('kiln:/source.world.json'));

// The schema completes and explains. Faults come from the host, which knows more than a schema can.
jsonDefaults.setDiagnosticsOptions({
  validate: false,
  allowComments: true,
  enableSchemaRequest: false,
  schemas: [{ uri: 'kiln:/world.schema.json', fileMatch: ['*.world.json'], schema: worldSchema }],
});

let isShown = false;
let isWriting = false;
let applying = 0;
let timer: number | undefined;
/** The document that the text was last the same as. */
let base: JsonObject | undefined;

function later(work: () => Promise<void>, ms: number): void {
  clearTimeout(timer);
  timer = window.setTimeout(() => void work(), ms);
}

function mark(faults: readonly TextFault[]): void {
  const markers = faults.map(({ line, column, message }) => {
    const start = model.validatePosition({ lineNumber: line, column });
    const rest = model.getLineContent(start.lineNumber).slice(start.column - 1);
    const length = /^(?:"[^"]*"|[\w.+-]+)/.exec(rest)?.[0].length ?? 1;
    const range = new Range(
      start.lineNumber,
      start.column,
      start.lineNumber,
      start.column + length,
    );
    return { ...range, severity: MarkerSeverity.Error, message };
  });
  editor.setModelMarkers(model, 'kiln', markers);
  useSource.setState({ faults });
}

function write(whole: string): void {
  const size = whole.length > HUGE_TEXT ? 'huge' : whole.length > LARGE_TEXT ? 'large' : 'small';
  const wanted = size === 'huge' ? '' : whole;
  if (size !== 'small') editor.setModelLanguage(model, 'plaintext');
  isWriting = true;
  if (model.getValueLength() === 0) model.setValue(wanted);
  const before = model.getValue();
  const { start, end, text } = textChange(before, wanted.replace(/\r\n?|\n/g, model.getEOL()));
  const range = Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
  if (before.slice(start, end) !== text)
    model.pushEditOperations(null, [{ range, text }], () => null);
  model.pushStackElement();
  isWriting = false;
  if (size === 'small') editor.setModelLanguage(model, 'json');
  useSource.setState({ size });
}

async function fetchText(): Promise<void> {
  const text = await edits.text();
  if (text === undefined || useSource.getState().state !== 'same') return;
  base = useDocument.getState().document;
  write(text);
}

/** Makes the text one undo step, or marks its faults. */
export async function applyText(): Promise<void> {
  clearTimeout(timer);
  if (useSource.getState().state === 'same') return;
  const version = model.getVersionId();
  applying++;
  const faults = await edits.replaceText(model.getValue()).finally(() => applying--);
  if (!faults) return;
  if (faults.length === 0) base = useDocument.getState().document;
  if (version !== model.getVersionId()) return;
  mark(faults);
  if (faults.length === 0) useSource.setState({ state: 'same' });
}

export function discardTyping(): Promise<void> {
  useSource.setState({ state: 'same' });
  mark([]);
  return fetchText();
}

function follow(): void {
  const { state, size } = useSource.getState();
  if (state === 'same') {
    if (isShown && size !== 'huge') later(fetchText, FETCH_AFTER_MS[size]);
  } else if (applying === 0 && base !== useDocument.getState().document) {
    clearTimeout(timer);
    useSource.setState({ state: 'outdated' });
  }
}

/** The text is fetched only while it can be seen. */
export function showText(shown: boolean): void {
  isShown = shown;
  if (shown && useSource.getState().state === 'same') void fetchText();
}

model.onDidChangeContent(() => {
  const { state, size } = useSource.getState();
  if (isWriting || state === 'outdated') return;
  clearTimeout(timer);
  // The text may be older than the world, if an edit elsewhere has not been fetched yet.
  const isOutdated = applying === 0 && base !== useDocument.getState().document;
  useSource.setState({ state: isOutdated ? 'outdated' : 'typed' });
  if (size === 'small' && !isOutdated) later(applyText, APPLY_AFTER_MS);
});

useDocument.subscribe(({ document, arrivals }, before) => {
  if (arrivals !== before.arrivals && useSource.getState().state !== 'same') {
    // The typing exists nowhere else, so it stays until the user has chosen.
    showPanel('source');
  } else if (arrivals !== before.arrivals) {
    isWriting = true;
    model.setValue('');
    isWriting = false;
    mark([]);
    useSource.setState({ state: 'same', size: 'small' });
  }
  if (document !== before.document) follow();
});
// A step that changes only comments, or ends a gesture, changes the text and not the document.
useEditor.subscribe(({ status }, before) => status?.steps !== before.status?.steps && follow());

// Typing that is not applied is in the page alone. Electron would silently refuse to close.
window.addEventListener('beforeunload', (event) => {
  if (useSource.getState().state !== 'same' && !shell) event.preventDefault();
});
