/** Monaco, its theme, and the console's language. */
// A feature that is loaded after the first editor is made lacks its services, and JSON loads all.
import 'monaco-editor/features/register.all';

import { editor, languages, Range } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';

import { completions } from '../../tools/completion';
import { useEditor } from '../store';

export const LANGUAGE = 'kiln-console';
export const THEME = 'kiln';

self.MonacoEnvironment = {
  getWorker: (_id, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()),
};

languages.register({ id: LANGUAGE });
languages.setLanguageConfiguration(LANGUAGE, { wordPattern: /[^\s;]+/ });
languages.setMonarchTokensProvider(LANGUAGE, {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"?|'[^']*'?/, 'string'],
      [/(?:help|(?:host|pipeline|scene|view|world)\.[\w-]+)(?=[\s;]|$)/, 'keyword'],
      [/-?[\d.]+(?=[\s;,\]]|$)/, 'number'],
      [/[^\s;,[\]]+/, 'identifier'],
    ],
  },
});

languages.registerCompletionItemProvider(LANGUAGE, {
  triggerCharacters: [' '],
  provideCompletionItems(model, position) {
    const { commands, status } = useEditor.getState();
    const { lineNumber, column } = position;
    const before = model.getLineContent(lineNumber).slice(0, column - 1);
    const range = new Range(
      lineNumber,
      model.getWordUntilPosition(position).startColumn,
      lineNumber,
      column,
    );
    const names = {
      CAMERA: status?.cameras,
      CREATION: status?.creations.map(({ name }) => name),
      COMMAND: commands.map(({ name }) => name).filter((name) => !name.includes(' ')),
    };
    const kind = languages.CompletionItemKind.Function;
    return {
      suggestions: completions(before, commands, names).map(({ text, detail }) => ({
        label: { label: text, description: detail },
        insertText: text,
        kind,
        range,
      })),
    };
  },
});

editor.defineTheme(THEME, {
  base: 'vs-dark',
  inherit: true,
  rules: [
    { token: 'keyword', foreground: 'f2a572' },
    { token: 'string', foreground: 'a9d18e' },
    { token: 'number', foreground: '8fc1f2' },
    { token: 'string.key.json', foreground: 'c3c7d1' },
    { token: 'string.value.json', foreground: 'a9d18e' },
    { token: 'keyword.json', foreground: 'f2a572' },
    { token: 'comment', foreground: '858a96' },
    { token: 'identifier', foreground: 'dfe1e6' },
  ],
  colors: {
    focusBorder: '#00000000',
    'editor.background': '#17181b',
    'editor.placeholder.foreground': '#7d818b',
    'editorCursor.foreground': '#e8834a',
    'editorSuggestWidget.background': '#25272c',
    'editorSuggestWidget.border': '#383b43',
    'editorSuggestWidget.selectedBackground': '#4a3527',
    'editorSuggestWidget.highlightForeground': '#f2a572',
    'editorSuggestWidget.focusHighlightForeground': '#ffc9a3',
  },
});
