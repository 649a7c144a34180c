/** Names stay text: in every export, and in the page. */
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

import { unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { afterAll, expect, test } from 'vitest';

import { exporterIn, validGlb } from '../support/exporting';
import { readStl, scratchFolder } from '../support/kiln';

const NAMES = [
  `"'><script>alert(1)</script>&amp;]]>`,
  'a\nv 9 9 9\r\nmtllib b.mtl\u2028f 1 1 1\\',
  '../../up\\..\\c:/$(x)`y`',
  '\0\x1b[2J#end_header',
];

function worldOf(names) {
  const each = (entry) => Object.fromEntries(names.map((name) => [name, entry(name)]));
  return {
    materials: each(() => ({})),
    creations: each((name) => ({
      cell: 0.5,
      slots: { [name]: {} },
      clips: { [name]: { tracks: { [name]: [{ time: 0 }, { time: 1, position: [0, 1, 0] }] } } },
      shapes: [
        { shape: 'sphere', radius: 0.6, material: name },
        { shape: 'sphere', radius: 0.6, name, position: [0, 2, 0], slot: name, material: name },
      ],
    })),
    placements: names.map((name, i) => ({ creation: name, name, position: [3 * i, 0, 0] })),
    lights: names.map((name) => ({ type: 'point', name, position: [0, 3, 0], intensity: 1 })),
    cameras: each(() => ({ position: [0, 0, 5] })),
    empties: each((name) => ({ properties: { [name]: name } })),
  };
}

const scratch = scratchFolder();
afterAll(scratch.remove);
const exported = exporterIn(scratch);

/** The file with the odd names, and the same with plain ones. */
async function both(ending) {
  await exported(worldOf(NAMES), `odd.${ending}`);
  await exported(worldOf(['a', 'b', 'c', 'd']), `plain.${ending}`);
  return (read = ending) => ['odd', 'plain'].map((stem) => scratch.read(`${stem}.${read}`));
}

test('a GLB is valid, and has each name as it was', async () => {
  await exported(worldOf(NAMES), 'odd.glb');
  const root = await validGlb(scratch.read('odd.glb'));
  for (const things of [root.listMaterials(), root.listNodes(), root.listCameras()])
    expect(things.map((thing) => thing.getName())).toEqual(expect.arrayContaining(NAMES));
});

test('an OBJ and its MTL get no line or word from a name', async () => {
  const files = await both('obj');
  const formOf = (bytes) =>
    String(bytes)
      .split(/[\r\n\u2028]/)
      .map((line) => [line.split(' ')[0], line.split(/\s/).length, /[#\\\p{Cc}]/u.test(line)]);
  for (const [odd, plain] of [files('obj'), files('mtl')])
    expect(formOf(odd)).toEqual(formOf(plain));
});

test('a 3MF gets no element or attribute from a name', async () => {
  const [odd, plain] = (await both('3mf'))().map((bytes) => {
    const [parser, tags, entries] = [new SaxesParser(), [], unzipSync(bytes)];
    parser.on('opentag', (tag) => tags.push(tag));
    parser.write(Buffer.from(entries['3D/3dmodel.model']).toString()).close();
    const form = tags.map(({ name, attributes }) => [name, ...Object.keys(attributes)]);
    return {
      form: [Object.keys(entries), form],
      names: tags.map(({ attributes }) => attributes.name),
    };
  });
  expect(odd.form).toEqual(plain.form);
  expect(odd.names).toEqual(expect.arrayContaining([NAMES[0], NAMES[2]]));
});

test.each(['stl', 'ply'])('the %s holds no name at all', async (ending) => {
  const [odd, plain] = (await both(ending))();
  expect(odd.equals(plain)).toBe(true);
});

test('a file for each creation lies beside the one that was asked for', async () => {
  const { files } = await exported(worldOf(NAMES), 'each.stl', { each: true });
  expect(files.map(dirname)).toEqual(NAMES.map(() => scratch.folder));
  for (const path of files) {
    expect(path.slice(scratch.folder.length + 1)).toMatch(/^each-[^\p{Cc}\s<>:"/\\|?*]+\.stl$/u);
    expect(readStl(readFileSync(path)).indices.length).toBeGreaterThan(0);
  }
});

test('the page has no way to turn text into markup or code', () => {
  const sinks =
    /([iI]nner|outer|Adjacent)HTML|setHTML|document\.write|srcdoc|DOMParser|ContextualFragment|supportHtml|isTrusted:|new Function|\beval\(|window\.open/;
  const files = readdirSync('src/renderer', { recursive: true }).filter((file) =>
    /\.tsx?$/.test(file),
  );
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => sinks.test(readFileSync(`src/renderer/${file}`, 'utf8')))).toEqual(
    [],
  );
});
