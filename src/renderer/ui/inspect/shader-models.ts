/** The shaders as Monaco holds them. A model outlives the panel, and keeps edits that are not saved. */
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/languages/definitions/wgsl/register';

import { editor, MarkerSeverity } from 'monaco-editor/editor';

import type { ShaderFault } from '../../../shared/protocol/shaders';
import { connection } from '../connection';

interface Opened {
  readonly model: editor.ITextModel;
  /** As the host last had it. */
  saved: string;
}

const opened = new Map<string, Opened>();

export function isUnsaved(file: string): boolean {
  const known = opened.get(file);
  return known !== undefined && known.model.getValue() !== known.saved;
}

function mark(model: editor.ITextModel, faults: readonly ShaderFault[]): void {
  const markers = faults.map(({ line, column, message, detail }) => {
    const start = model.validatePosition({ lineNumber: line, column });
    const endColumn = model.getWordAtPosition(start)?.endColumn ?? start.column + 1;
    return {
      severity: MarkerSeverity.Error,
      message: detail ? `${message}\n\n${detail}` : message,
      startLineNumber: start.lineNumber,
      startColumn: start.column,
      endLineNumber: start.lineNumber,
      endColumn,
    };
  });
  editor.setModelMarkers(model, 'kiln', markers);
}

/** With the host's text, unless there are unsaved edits that are not to be discarded. */
export async function shaderModel(
  file: string,
  faults: readonly ShaderFault[],
  unsaved?: 'discard',
): Promise<editor.ITextModel> {
  const text = await (await connection).host.shaderText(file);
  if (!opened.has(file)) opened.set(file, { model: editor.createModel(text, 'wgsl'), saved: text });
  const known = opened.get(file)!;
  const { model } = known;
  if ((unsaved === 'discard' || !isUnsaved(file)) && model.getValue() !== text)
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
  known.saved = text;
  mark(
    model,
    faults.filter((fault) => fault.file === file),
  );
  return model;
}

export async function saveShader(file: string): Promise<void> {
  await (await connection).host.saveShader(file, opened.get(file)!.model.getValue());
}
