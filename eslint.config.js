import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['out/', 'test-results/', '.*/', 'electron.vite.config.*.mjs'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['{src,scripts,bench}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    // The worker library's types let these through, though plain Node has none of them.
    files: ['src/{shared,main,cli}/**', 'src/renderer/{gpu,frame}/**'],
    rules: { 'no-restricted-globals': ['error', 'self', 'navigator', 'location', 'postMessage'] },
  },
  { files: ['src/renderer/ui/**'], extends: [hooks.configs.flat.recommended] },
);
