/** The import rules between the rooms of docs/architecture.md. */
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const UI_PACKAGES =
  'node_modules/(react|react-dom|zustand|monaco-editor|dockview[^/]*|lucide-react)/';

export default {
  forbidden: [
    forbid('shared-stands-alone', { path: '^src/shared' }, { path: '^src/(?!shared)' }),
    forbid('assembly-stands-alone', { path: '^src/assembly' }, { path: '^(?!src/assembly)' }),
    forbid('assembly-is-only-compiled', { pathNot: '^src/assembly' }, { path: '^src/assembly' }),
    forbid('host-imports-shared-only', { path: '^src/main' }, { path: '^src/(?!main|shared)' }),
    forbid(
      'page-imports-shared-only',
      { path: '^src/renderer' },
      { path: '^src/(?!renderer|shared)' },
    ),
    forbid(
      'preload-imports-protocol-only',
      { path: '^src/preload' },
      { path: '^src/(?!preload|shared/protocol)' },
    ),
    forbid('gpu-knows-no-frame', { path: '^src/renderer/gpu' }, { path: '^src/renderer/(?!gpu)' }),
    forbid(
      'frame-has-no-window',
      { path: '^src/(cli|library|renderer/frame)' },
      { path: '^src/renderer/(tools|ui)' },
    ),
    forbid('tools-know-no-ui', { path: '^src/renderer/tools' }, { path: '^src/renderer/ui' }),
    forbid(
      'nothing-imports-the-shell',
      { pathNot: '^src/main/shell' },
      { path: '^src/main/shell' },
    ),
    forbid('nothing-imports-the-library', { pathNot: '^src/library' }, { path: '^src/library' }),
    forbid(
      'node-in-the-host-only',
      { pathNot: '^src/(main|cli|library)' },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'electron-in-the-shell-only',
      { pathNot: '^src/(main/shell|preload)' },
      { path: '(^|node_modules/)electron(/|$)' },
    ),
    forbid('react-in-the-ui-only', { pathNot: '^src/renderer/ui' }, { path: UI_PACKAGES }),
    forbid(
      'no-peers-in-the-product',
      {},
      { path: '^(test|e2e|bench|scripts)/|node_modules/manifold-3d/' },
    ),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'default'],
      mainFields: ['module', 'main'],
    },
  },
};
