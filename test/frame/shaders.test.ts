/** These stay on the usual adapter when the other tests have a quicker one. */
import { expect, test, vi } from 'vitest';

import { builtInShaders } from '../../src/main/shaders/built-in';
import { isPink, override, PINK, SMALL } from '../support/overrides';
import { differingPixels, openView, town } from '../support/view';

test('every built-in program compiles, with all of its pipelines', async () => {
  const { viewer } = await openView(town(1), SMALL);
  const { programs } = (await builtInShaders()).set;
  expect(programs.length).toBeGreaterThan(10);
  expect(await viewer.tryShaders(programs)).toEqual([]);
});

test('a save recompiles the programs that import the file, and no others', async () => {
  const { viewer, link, run } = await openView(town(4), { ...SMALL, watch: true });
  const before = await viewer.capture();
  const compiled = vi.spyOn(viewer.device, 'createShaderModule');
  override(...PINK);
  await vi.waitFor(() => expect(link.shaders.status.overridden).toEqual([PINK[0]]), 30_000);
  expect(compiled.mock.calls.map(([{ label }]) => label)).toEqual([
    'display/develop.wgsl',
    'inspect/texture.wgsl',
  ]);
  expect(isPink(await viewer.capture())).toBe(true);
  expect((await run('world.shaders.reload')).recompiled).toEqual([]);
  await run(`world.shaders.revert ${PINK[0]}`);
  expect(differingPixels(await viewer.capture(), before)).toBe(0);
});

test('raster stages reload too', async () => {
  const { viewer, run } = await openView(town(4), SMALL);
  const before = await viewer.capture();
  override('raster/corner.wgsl', '(mount, row);', '(mount, row) + vec3f(1.0, 0.0, 0.0);');
  expect((await run('world.shaders.reload')).recompiled).toEqual([
    'glass/raster.wgsl',
    'raster/discarding.wgsl',
    'raster/raster.wgsl',
    'raster/section.wgsl',
    'raster/ties.wgsl',
    'shadow/casters.wgsl',
  ]);
  expect(differingPixels(await viewer.capture(), before)).toBeGreaterThan(20);
});
