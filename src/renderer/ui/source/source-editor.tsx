import { CircleAlert } from 'lucide-react';
import { editor } from 'monaco-editor/editor';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';

import { keysOf } from '../../tools/keys';
import { THEME } from '../console/monaco';
import { keysLabel, onShortcut } from '../shortcuts';
import { followSelection } from './source-selection';
import { useSource } from './source-state';
import { applyText, discardTyping, model, showText } from './source-text';

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'World source',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  quickSuggestions: { strings: true, other: true },
  scrollBeyondLastLine: false,
  theme: THEME,
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
  // Never within a number.
  wordWrapBreakAfterCharacters: ' ,',
  wrappingIndent: 'indent',
};

const HISTORY_KEYS = ['CmdOrCtrl+Z', 'CmdOrCtrl+Shift+Z', 'CmdOrCtrl+Y'];

/** Typing that has been applied is a step of the world's history, so Undo is then the world's. */
function onKey(event: KeyboardEvent): void {
  const keys = keysOf(event);
  const { state } = useSource.getState();
  if (keys === 'CmdOrCtrl+Enter' || (keys === 'CmdOrCtrl+S' && state === 'typed')) void applyText();
  if (keys === 'CmdOrCtrl+Enter') event.preventDefault();
  else if (keys === 'CmdOrCtrl+K' || (state === 'same' && HISTORY_KEYS.includes(keys)))
    onShortcut(event.nativeEvent, 'even in text');
  else return;
  event.stopPropagation();
}

function Footer({ goTo }: { goTo: (lineNumber: number, column: number) => void }): ReactNode {
  const { state, size, faults } = useSource();
  const fault = faults.at(0);
  const discard = (
    <button className="button" onClick={() => void discardTyping()}>
      Discard my typing
    </button>
  );
  if (size === 'huge')
    return (
      <footer>
        <p>This file is too large to show. Edit it in another program, and Kiln follows.</p>
      </footer>
    );
  if (state === 'outdated') {
    return (
      <footer role="alert">
        <p className="warning">The world has changed since you began typing.</p>
        {discard}
        <button className="button" onClick={() => void applyText()}>
          Apply it over that
        </button>
      </footer>
    );
  }
  if (fault) {
    return (
      <footer role="alert">
        <button className="error fault" onClick={() => goTo(fault.line, fault.column)}>
          <CircleAlert size={13} /> Line {fault.line}: {fault.message}
        </button>
        {discard}
      </footer>
    );
  }
  if (size === 'small') return null;
  return (
    <footer>
      <p className="muted">
        In a file this large, typing is applied by {keysLabel('CmdOrCtrl+Enter')}.
      </p>
      <button className="button" disabled={state === 'same'} onClick={() => void applyText()}>
        Apply
      </button>
    </footer>
  );
}

export default function SourceEditor({ isVisible }: { isVisible: boolean }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const source = useRef<editor.IStandaloneCodeEditor>(null);
  const isHuge = useSource(({ size }) => size === 'huge');
  useEffect(() => {
    const made = (source.current = editor.create(holder.current!, { ...OPTIONS, model }));
    made.onDidBlurEditorText(() => useSource.getState().state === 'typed' && void applyText());
    made.focus();
    const stop = followSelection(made);
    return () => {
      stop();
      made.dispose();
    };
  }, []);
  useEffect(() => source.current!.updateOptions({ readOnly: isHuge }), [isHuge]);
  useEffect(() => {
    showText(isVisible);
    return () => showText(false);
  }, [isVisible]);
  const goTo = (lineNumber: number, column: number): void => {
    source.current!.setPosition({ lineNumber, column });
    source.current!.revealLineInCenter(lineNumber);
    source.current!.focus();
  };
  return (
    <div className="column world-source">
      <div className="text" ref={holder} onKeyDownCapture={onKey} />
      <Footer goTo={goTo} />
    </div>
  );
}
