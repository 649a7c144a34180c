/** A Monaco editor for one WGSL file at a time. */
import { editor } from 'monaco-editor/editor';
import { type KeyboardEvent, type RefObject, useEffect, useRef, useState } from 'react';

import type { ShaderFault } from '../../../shared/protocol/shaders';
import { messageOf } from '../../../shared/refusal';
import { THEME } from '../console/monaco';
import { toast } from '../store';
import { ShaderModels } from './shader-models';

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12.5,
  minimap: { enabled: false },
  model: null,
  scrollBeyondLastLine: false,
  tabSize: 2,
  theme: THEME,
  wordWrap: 'on',
};

export interface ShaderSource {
  /** For the element that it fills. */
  readonly holder: RefObject<HTMLDivElement | null>;
  readonly isUnsaved: boolean;
  readonly save: () => void;
  /** Goes back to the host's text. */
  readonly discard: () => Promise<void>;
  /** Shows that line once its file is the one in the editor. */
  readonly goTo: (fault: ShaderFault) => void;
  readonly saveOnKeys: (event: KeyboardEvent) => void;
}

function report(error: unknown): void {
  toast('error', messageOf(error));
}

/** @param faults With each new list, the file is read again. */
export function useShaderSource(
  models: ShaderModels,
  file: string,
  faults: readonly ShaderFault[],
  ariaLabel: string,
): ShaderSource {
  const [isUnsaved, setUnsaved] = useState(false);
  const [asked, setAsked] = useState(0);
  const holder = useRef<HTMLDivElement>(null);
  const source = useRef<editor.IStandaloneCodeEditor>(null);
  const sought = useRef<ShaderFault>(undefined);

  useEffect(() => {
    const made = (source.current = editor.create(holder.current!, { ...OPTIONS, ariaLabel }));
    return () => made.dispose();
  }, [ariaLabel]);
  useEffect(() => {
    let isWanted = true;
    const shown = source.current!;
    const listener = shown.onDidChangeModelContent(() => setUnsaved(models.isUnsaved(file)));
    const show = (model: editor.ITextModel | null): void => {
      if (!isWanted) return;
      shown.setModel(model);
      setUnsaved(models.isUnsaved(file));
      if (sought.current?.file !== file) return;
      const position = { lineNumber: sought.current.line, column: sought.current.column };
      sought.current = undefined;
      shown.setPosition(position);
      shown.revealPositionInCenterIfOutsideViewport(position);
      shown.focus();
    };
    // Why a file cannot be read is among the world's problems, and the last file must not stand in for it.
    models.open(file, faults).then(show, () => show(null));
    return () => {
      isWanted = false;
      listener.dispose();
    };
  }, [models, file, faults, asked]);

  const renew = (): void => setAsked((count) => count + 1);
  const save = (): void => void models.save(file).then(renew, report);
  return {
    ...{ holder, isUnsaved, save },
    discard: () => models.open(file, [], 'discard').then(renew, report),
    goTo(fault) {
      sought.current = fault;
      renew();
    },
    saveOnKeys(event) {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 's') return;
      event.preventDefault();
      event.stopPropagation();
      save();
    },
  };
}
