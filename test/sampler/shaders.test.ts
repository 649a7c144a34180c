import { readdirSync, readFileSync, rmSync } from 'node:fs';

import { expect, onTestFinished, test, vi } from 'vitest';

import generate from '../../src/cli/commands/generate-shaders';
import { dawnDevice } from '../../src/cli/dawn';
import { fingerprintOf } from '../../src/cli/shaders/generated-files';
import { PROBE_CODE, probeEncoding } from '../../src/cli/shaders/probe';
import { probeTapes } from '../../src/cli/shaders/probe-tapes';
import { DeviceTables } from '../../src/main/sampler/device-tables';
import { SAMPLER_CODE, SAMPLER_SOURCES } from '../../src/main/sampler/program';
import { linkProgram } from '../../src/main/shaders/linker';
import { BUILT_IN } from '../../src/main/shaders/sources';
import { checked } from '../../src/renderer/gpu/device';
import { KERNELS, opcodeOf } from '../../src/shared/field/kernels';
import { TABLE_ALIGNMENT } from '../../src/shared/field/table-heap';
import { scratchFolder } from '../support/kiln';
import { watchedHolder } from '../support/sampler';

test('the sampler is what its entry imports: one call of mapCore, and nothing of the frame', async () => {
  const files = readdirSync('shaders', { recursive: true }).filter((file) =>
    file.endsWith('.wgsl'),
  );
  const all = new Map(
    files.map((file) => [file.replaceAll('\\', '/'), readFileSync(`shaders/${file}`, 'utf8')]),
  );
  const { closure } = await linkProgram('sampler/sample.wgsl', all);
  expect(new Set(closure.values())).toEqual(new Set(SAMPLER_SOURCES));
  expect([...BUILT_IN.keys()]).toContain('lighting/shade.wgsl');
  expect([...closure.keys()].filter((file) => BUILT_IN.has(file))).toEqual([]);
  expect(SAMPLER_CODE.match(/(?<!fn )mapCore\(/g)).toHaveLength(1);
  expect([...BUILT_IN].filter(([, text]) => text.includes('mapCore'))).toEqual([]);

  const device = await dawnDevice();
  onTestFinished(() => device.destroy());
  await checked(device, () => device.createShaderModule({ code: SAMPLER_CODE }));
});

test('a check names the files that drifted and writes nothing, and generating mends them', async () => {
  const { folder: dir, path, read, write, remove } = scratchFolder();
  const quiet = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => (quiet.mockRestore(), remove()));
  await generate({ dir });
  const good = String(read('instructions.wgsl'));
  expect(good).toContain(fingerprintOf(KERNELS));
  expect(fingerprintOf(KERNELS.toReversed())).not.toBe(fingerprintOf(KERNELS));

  const drifted = good.replace('HEADER_ROWS = 4u', 'HEADER_ROWS = 5u');
  const line = drifted.split('\n').findIndex((text) => text.includes('HEADER_ROWS')) + 1;
  write('instructions.wgsl', drifted);
  rmSync(path('echo.wgsl'));
  const { message } = await generate({ dir, check: true }).catch((error) => error);
  expect(message.split('\n').map((text) => text.split(': ')[0])).toEqual([
    `${path('instructions.wgsl')}:${line}`,
    path('echo.wgsl'),
    'Run "kiln shaders generate".',
  ]);
  expect(String(read('instructions.wgsl'))).toBe(drifted);
  await generate({ dir });
  expect(String(read('instructions.wgsl'))).toBe(good);
});

test('every word of every instruction reaches the GPU under its own name', async () => {
  const report = await probeEncoding(watchedHolder().holder);
  expect(report).toMatchObject({ faults: [], instructions: KERNELS.length });
  expect(report.words).toBeGreaterThan(KERNELS.flatMap(({ fields }) => fields).length);
});

test('the probe finds swapped fields, a shifted table, and an instruction that it was not given', async () => {
  const shifted = (code, name, by) =>
    code.replace(new RegExp(`(?<=const ${name} = )\\d+`), (word) => Number(word) + by);
  const swapped = shifted(shifted(PROBE_CODE, 'TORUS_FIELD_RADIUS', 1), 'TORUS_FIELD_TUBE', -1);
  const probed = ['sphere', 'torus', 'revolve'];
  const tapes = probeTapes().filter(({ tape }) => probed.map(opcodeOf).includes(tape[0].opcode));
  const code = shifted(swapped, 'REVOLVE_TABLE', 1);
  const { faults } = await probeEncoding(watchedHolder().holder, code, tapes);
  const about = (name) => faults.filter((fault) => fault.startsWith(`${name}: `));
  expect(about('sphere')).toEqual([]);
  expect(about('torus').map((fault) => fault.split(' ')[1])).toEqual(['tube', 'radius']);
  expect(about('revolve')[0]).toMatch(/row 0 .* was packed as/);
  expect(about('box')).toEqual(['box: the probe does not pack it']);
});

test('a device is sent a stored table once, and again only when it has had to make room', () => {
  const tables = new DeviceTables();
  let device;
  const sent = (...lengths) => {
    const uses = lengths.map((length, i) => ({
      key: String(length),
      words: new Float32Array(length).fill(length),
      at: [i],
    }));
    const tape = new Float32Array(lengths.length);
    const { room, added } = tables.place({ tape, tables: uses });
    if (room) device = new Float32Array(room);
    for (const { at, words } of added) device.set(words, at);
    uses.forEach(({ words }, i) =>
      expect(device.subarray(TABLE_ALIGNMENT * tape[i]).slice(0, words.length)).toEqual(words),
    );
    return added.map(({ words }) => words.length);
  };
  expect(sent(70, 20)).toEqual([70, 20]);
  expect(sent(20, 5)).toEqual([5]);
  expect(sent(300, 20)).toEqual([300, 20]);
  expect(sent(70, 300)).toEqual([70]);
});
