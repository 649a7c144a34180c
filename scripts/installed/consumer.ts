/** Checks the shipped declarations from a project that has nothing but Kiln. */
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

import { outputOf } from './programs';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');

/** Each mistake must be an error, which it is not if a type has decayed to `any`. */
const PROGRAM = `
import { createWorld, openWorld, type SolidNode, type World, type WorldDocument } from 'kiln';
import { GPUCommandGraph, GPUScene } from 'kiln/gpu-scene';

const ball: SolidNode = { shape: 'sphere', radius: 1, modifiers: [{ op: 'twist', rate: 9 }] };
const document: WorldDocument = { kiln: 1, creations: { a: { shapes: [{ shapes: [ball] }] } } };
const world: World = Math.random() ? createWorld(document) : await openWorld('a.world.json');
export const positions: Float32Array = (await world.bake()).meshes[0].positions;
await world.export('a.stl', { units: 'mm', creation: 'a' });

// @ts-expect-error
export const misspelt: SolidNode = { shape: 'sphere', radius: 1, positon: [0, 0, 0] };
// @ts-expect-error
export const sizeless: SolidNode = { shape: 'box' };
// @ts-expect-error
await world.export('a.stl', { units: 'ft' });
// @ts-expect-error
(await world.query()).sample([0, 0]);

declare const device: GPUDevice;
// @ts-expect-error
new GPUScene(device, { capacity: 1 }).mutate({ insert: [{ id: 1 }] });
// @ts-expect-error
new GPUCommandGraph(device).pool.nothing();
`;

/** What the examples use, and the DOM's types lack. */
const AMBIENT = `declare const GPUBufferUsage: Record<string, number>, GPUMapMode: Record<string, number>;
declare module 'node:fs/promises' {
  export function writeFile(path: string, text: string): Promise<void>;
}`;

/** @param project Has Kiln installed, and a copy of its examples. */
export async function checkTypes(project: string): Promise<void> {
  writeFileSync(join(project, 'consumer.ts'), PROGRAM);
  writeFileSync(join(project, 'ambient.d.ts'), AMBIENT);
  for (const module of ['nodenext', 'preserve']) {
    const compilerOptions = {
      ...{ module, target: 'es2022', strict: true, checkJs: true, noEmit: true, types: [] },
      lib: ['es2022', 'dom'],
    };
    const config = { compilerOptions, include: ['*.ts', 'examples'] };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify(config));
    await outputOf(project, process.execPath, TSC);
  }
}
