import { fileURLToPath } from 'node:url';

/** This file is two folders below the package, both as source and inside any built chunk. */
const PACKAGE = new URL('../../', import.meta.url);

function inPackage(path: string): string {
  return fileURLToPath(new URL(path, PACKAGE));
}

/** A packaged application keeps these outside its archive, in which no file can be watched. */
function inResources(path: string): string {
  return inPackage(`resources/${path}`).replace(/\.asar(?=[\\/]resources[\\/])/, '.asar.unpacked');
}

export const PACKAGE_FOLDER = inPackage('.');
export const PRELOAD_SCRIPT = inPackage('out/preload/index.cjs');
export const AGENT_PROCESS = inPackage('out/main/agent-world.js');
export const PAGE_FOLDER = inPackage('out/renderer');
/** Only a checkout has it. */
export const SHADER_FOLDER = inPackage('shaders');
export const SAMPLE_WORLD = inResources('worlds/pottery-yard.world.json');
export const SAMPLES_FOLDER = inResources('worlds');
export const BUNDLED_FONT = inResources('fonts/Inter-SemiBold.otf');
export const STARTER_SHADER = inResources('material.wgsl');
export const STARTER_PANE = inResources('pane.wgsl');
export const FIGURE_WORLD = inResources('figure.world.json');
export const TEMPLATES_FOLDER = inResources('templates');
export const WORLD_SCHEMA = inResources('world.schema.json');
export const ICON = inResources('icon.png');
