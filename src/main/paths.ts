import { fileURLToPath } from 'node:url';

/** This file is two folders below the package, both as source and inside any built chunk. */
const PACKAGE = new URL('../../', import.meta.url);

function inPackage(path: string): string {
  return fileURLToPath(new URL(path, PACKAGE));
}

export const PACKAGE_FOLDER = inPackage('.');
export const PRELOAD_SCRIPT = inPackage('out/preload/index.cjs');
export const PAGE_FOLDER = inPackage('out/renderer');
/** Only a checkout has it. */
export const SHADER_FOLDER = inPackage('shaders');
export const SAMPLE_WORLD = inPackage('resources/worlds/pottery-yard.world.json');
export const SAMPLES_FOLDER = inPackage('resources/worlds');
export const BUNDLED_FONT = inPackage('resources/fonts/Inter-SemiBold.otf');
export const STARTER_SHADER = inPackage('resources/material.wgsl');
export const STARTER_PANE = inPackage('resources/pane.wgsl');
export const FIGURE_WORLD = inPackage('resources/figure.world.json');
export const TEMPLATES_FOLDER = inPackage('resources/templates');
