import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const UNPINNED =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 pow cbrt hypot random';
const NOT_PORTABLE = 'Its bits differ between engines. Use geometry/portable.ts.';

export default defineConfig(
  { ignores: ['out/', 'release/', 'test-results/', '.*/', 'electron.vite.config.*.mjs'] },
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
    files: ['src/{shared,main,cli,library}/**', 'src/renderer/{gpu,frame}/**'],
    rules: { 'no-restricted-globals': ['error', 'self', 'navigator', 'location', 'postMessage'] },
  },
  {
    // All that a world passes through on its way into the simulation.
    files: [
      'src/shared/{field,geometry,assets,query,sim,motion}/**',
      'src/shared/document/{compile,outline,placements,bake-groups,reach-index}.ts',
      'src/shared/views/faces.ts',
      'src/shared/mesh/{triangle-tree,trace/*,unbaked/{order,placing,ray-tree}}.ts',
    ],
    // A view's camera and a texture's levels are only ever drawn.
    ignores: ['src/shared/geometry/pose.ts', 'src/shared/assets/mipmaps.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...UNPINNED.split(' ').map((property) => ({
          object: 'Math',
          property,
          message: NOT_PORTABLE,
        })),
      ],
      'no-restricted-syntax': [
        'error',
        // A written power of two is exact.
        {
          selector: "[operator='**']:not([left.value=2][right.raw=/^\\d+$/])",
          message: NOT_PORTABLE,
        },
        { selector: "[operator='**=']", message: NOT_PORTABLE },
      ],
    },
  },
  // `npm run check:installed` and the tests check their names against the shipped declarations.
  { files: ['examples/**'], rules: { 'no-undef': 'off' } },
  { files: ['src/renderer/ui/**'], extends: [hooks.configs.flat.recommended] },
);
