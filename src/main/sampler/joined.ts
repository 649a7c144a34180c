/**
 * The sampler's files use no name twice, so they need only be put end to end. The linker would take a
 * second over the kernels, in every run.
 */
export function joined(sources: readonly string[]): string {
  return sources.join('\n').replace(/^import [^;]*;/gm, '');
}
