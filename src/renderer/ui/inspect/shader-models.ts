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

/** Of the files that one pair of the host's calls reads and writes. */
export class ShaderModels {
  private readonly opened = new Map<string, Opened>();

  constructor(
    private readonly reader: 'shaderText' | 'paneText',
    private readonly writer: 'saveShader' | 'savePane',
  ) {}

  isUnsaved(file: string): boolean {
    const known = this.opened.get(file);
    return known !== undefined && known.model.getValue() !== known.saved;
  }

  /** With the host's text, unless there are unsaved edits that are not to be discarded. */
  async open(
    file: string,
    faults: readonly ShaderFault[],
    unsaved?: 'discard',
  ): Promise<editor.ITextModel> {
    const { opened } = this;
    const text = await (await connection).host[this.reader](file);
    if (!opened.has(file))
      opened.set(file, { model: editor.createModel(text, 'wgsl'), saved: text });
    const known = opened.get(file)!;
    const { model } = known;
    if ((unsaved === 'discard' || !this.isUnsaved(file)) && model.getValue() !== text)
      model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
    // The model has line endings of its own, by which a file would otherwise seem edited.
    known.saved = text.replace(/\r\n?|\n/g, model.getEOL());
    mark(
      model,
      faults.filter((fault) => fault.file === file),
    );
    return model;
  }

  async save(file: string): Promise<void> {
    const known = this.opened.get(file);
    if (known) await (await connection).host[this.writer](file, known.model.getValue());
  }
}
