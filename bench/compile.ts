/**
 * `npm run bench:compile`: the time that the sample world's first frames spend making shaders and pipelines, at `high`.
 * A driver keeps what it has compiled, so a second run is quicker than the first.
 */
import { rounded, table } from '../src/shared/wording';
import { createTarget, machineOf, SIZE } from './frame/flight';
import { servedView } from './frame/served-view';

const CALLS = ['createShaderModule', 'createComputePipeline', 'createRenderPipeline'] as const;
const FRAMES = 10;

const served = await servedView('resources/worlds/pottery-yard.world.json', SIZE);
const { device } = served.viewer;
const made: { label: string; call: string; ms: number }[] = [];
for (const call of CALLS) {
  const create = device[call].bind(device) as (descriptor: GPUObjectDescriptorBase) => unknown;
  Object.defineProperty(device, call, {
    value(descriptor: GPUObjectDescriptorBase) {
      const start = performance.now();
      const result = create(descriptor);
      made.push({ label: descriptor.label ?? '', call, ms: performance.now() - start });
      return result;
    },
  });
}
await served.run('world.wait bakes; world.quality high');
const target = createTarget(device);
for (let i = 0; i < FRAMES; i++) await served.viewer.draw(target);
await served.run('world.wait gi');

const rows = CALLS.map((name) => {
  const own = made.filter(({ call }) => call === name);
  return [name, own.length, rounded(own.reduce((sum, { ms }) => sum + ms, 0))];
});
const slowest = made.toSorted((a, b) => b.ms - a.ms).slice(0, 5);
console.log(machineOf(device));
console.log(table(['call', 'count', 'ms'], rows));
console.log(`slowest: ${slowest.map(({ label, ms }) => `${label} ${rounded(ms)}`).join(', ')}`);
served.close();
process.exit();
