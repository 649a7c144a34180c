/** The targets that must hold. Each has its entry in `targets/index.ts`. */
export const PARSERS =
  'console world stl obj glb svg png photo shaders store journal recording protocol'.split(' ');
