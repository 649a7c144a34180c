import { editor, KeyCode } from 'monaco-editor/editor';

import { History } from '../../tools/history';
import { LANGUAGE, THEME } from './monaco';

const LINE_HEIGHT = 20;
const MOST_LINES = 6;

const ONE_LINE: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  autoClosingBrackets: 'never',
  contextmenu: false,
  occurrencesHighlight: 'off',
  stickyScroll: { enabled: false },
  fixedOverflowWidgets: true,
  folding: false,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12.5,
  glyphMargin: false,
  guides: { indentation: false },
  lineDecorationsWidth: 0,
  lineHeight: LINE_HEIGHT,
  lineNumbers: 'off',
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: { vertical: 'hidden', horizontal: 'hidden', useShadows: false },
  suggest: { showIcons: false },
  wordBasedSuggestions: 'off',
};

const history = new History();

/** Enter runs, Shift+Enter breaks the line, Tab completes, and the arrows walk the history. */
export function createConsoleInput(
  holder: HTMLElement,
  submit: (text: string) => void,
): editor.IStandaloneCodeEditor {
  const input = editor.create(holder, {
    ...ONE_LINE,
    language: LANGUAGE,
    theme: THEME,
    ariaLabel: 'Console input',
    placeholder: 'Type a command, or help',
  });
  const show = (text: string): void => {
    input.setValue(text);
    input.setPosition(input.getModel()!.getPositionAt(text.length));
  };

  // Enter takes a suggestion only if the arrows picked it; otherwise it runs what was typed.
  const picked = input.createContextKey<boolean>('pickedSuggestion', false);
  // A command's keys are bound in every editor of the page, so each asks for this.
  input.createContextKey('isConsole', true);
  const isOneLine = input.createContextKey<boolean>('isOneLine', true);
  input.onKeyDown(({ keyCode }) => {
    if (keyCode === KeyCode.UpArrow || keyCode === KeyCode.DownArrow) picked.set(true);
  });
  input.onDidChangeModelContent(() => {
    const lines = input.getModel()!.getLineCount();
    picked.set(false);
    isOneLine.set(lines === 1);
    holder.style.height = `${LINE_HEIGHT * Math.min(lines, MOST_LINES)}px`;
  });

  input.addCommand(
    KeyCode.Enter,
    () => {
      const text = input.getValue().trim();
      input.trigger('console', 'hideSuggestWidget', null);
      if (text === '') return;
      history.add(text);
      show('');
      submit(text);
    },
    'isConsole && (!suggestWidgetVisible || !pickedSuggestion)',
  );
  const walking = 'isConsole && !suggestWidgetVisible && isOneLine';
  input.addCommand(KeyCode.UpArrow, () => show(history.step(1, input.getValue())), walking);
  input.addCommand(KeyCode.DownArrow, () => show(history.step(-1, input.getValue())), walking);
  // With nothing to complete, Tab leaves the field as it does anywhere else.
  editor.addKeybindingRule({ keybinding: KeyCode.Tab, command: '-tab' });
  void document.fonts.load('12px "JetBrains Mono Variable"').then(() => editor.remeasureFonts());
  return input;
}
