/** A stranger's world lies in `given/`. Nothing in `private/`, beside it, is read, followed or written. */
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest';

import { OUTSIDE } from '../../src/main/assets/named-files';
import { writeEvidence } from '../../src/main/commands/findings';
import { numberedPath } from '../../src/main/commands/picture';
import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { BUNDLED_FONT } from '../../src/main/paths';
import { paneText, savePane } from '../../src/main/views/pane-files';
import { pictureFileNamesOf } from '../../src/shared/assets/file-names';
import { fileNodesOf } from '../../src/shared/assets/file-nodes';
import { kindOfFile } from '../../src/shared/assets/recipes';
import { farWorldNamesOf } from '../../src/shared/document/views/references';
import { oneCreation, scratchFolder } from '../support/kiln';

let scratch;
let before;
const BALL = oneCreation(0.5, { shape: 'sphere', radius: 1 });
const privately = () =>
  readdirSync(scratch.path('private')).map((name) => [
    name,
    scratch.read(`private/${name}`).length,
  ]);
const link = (name, to) => symlinkSync(scratch.path(to), scratch.path(`given/${name}`));

beforeEach(() => {
  scratch = scratchFolder();
  mkdirSync(scratch.path('given'));
  cpSync('test/fixtures/format-1', scratch.path('private'), { recursive: true });
  cpSync(BUNDLED_FONT, scratch.path('private/font.otf'));
  scratch.write('private/film.webm', 'film');
  before = privately();
});
afterEach(() => {
  const after = privately();
  scratch.remove();
  expect(after).toEqual(before);
});

async function opened(world, options) {
  const path = scratch.write('given/w.world.json', world);
  const host = await Host.open(path, { threads: 1, cache: false, watch: true, ...options });
  onTestFinished(() => host.close('discard'));
  return host;
}

const run = async (host, text) => (await runCommands(text, { host, viewless: true })).at(-1);

/** With every key that names a file. */
function worldNaming(name) {
  const [image, film] = [name('hills.png'), name('film.webm')];
  const maps = ['color', 'roughness', 'metallic', 'normal', 'emission'];
  const shapes = [
    { shape: 'mesh', file: name('tetrahedron.obj') },
    { shape: 'mesh', file: name('tetrahedron.obj'), bake: false },
    { shape: 'svg', file: name('leaf.svg'), depth: 1 },
    { shape: 'svgrevolve', file: name('leaf.svg') },
    { shape: 'heightmap', file: image, width: 1, height: 1 },
    { shape: 'text', text: 'a', font: name('font.otf'), height: 1, depth: 1 },
  ];
  return {
    creations: { all: { shapes } },
    placements: [],
    materials: {
      a: { texture: Object.fromEntries(maps.map((map) => [map, image])) },
      b: { shader: { file: name('tint.wgsl') } },
    },
    screens: {
      image: { type: 'image', file: image },
      video: { type: 'video', file: film },
      text: { type: 'text', text: 'a', font: name('font.otf') },
    },
    decals: { a: { text: 'a', font: name('font.otf') } },
    shaderPanes: {
      a: {
        file: name('stripes.wgsl'),
        images: { a: { type: 'image', file: image }, b: { type: 'video', file: film } },
      },
    },
    openings: { a: { type: 'portal', world: name('annex.world.json'), to: 'entry' } },
    sky: {
      type: 'uniform',
      luminance: 1,
      view: { world: name('unsaved.world.json'), camera: 'main' },
    },
  };
}

/** For each name in the world, whether the host has what the file holds. */
async function reads(host) {
  await host.far.opened();
  const { document } = host.world;
  const ofPictures = pictureFileNamesOf(document).map(
    (name) => host.files.materials.named(kindOfFile(name), name).content,
  );
  return [
    ...fileNodesOf(document.creations.all).map(({ unread }) => !unread?.endsWith(OUTSIDE)),
    ...ofPictures.map((content) => content !== OUTSIDE),
    ...farWorldNamesOf(host.world.document).map((name) => name in host.far.linksOf(host)),
  ];
}

const WAYS = {
  'two dots': (file) => `../private/${file}`,
  backslashes: (file) => `a\\..\\..\\private\\${file}`,
  'a whole path': (file) => scratch.path(`private/${file}`),
  'a link to the folder': (file) => `linked/${file}`,
  'a link to the file': (file) => file,
};

describe.each(Object.entries(WAYS))('a world that names files by %s', (_way, name) => {
  beforeEach(() => {
    link('linked', 'private');
    for (const [file] of before) link(file, `private/${file}`);
  });

  test('reads, follows, copies and saves none', async () => {
    const host = await opened(worldNaming(name));
    expect(await reads(host)).toEqual(Array(18).fill(false));
    expect(host.files.paths).toEqual([]);
    expect(() => paneText(host, name('stripes.wgsl'))).toThrow(OUTSIDE);
    await expect(savePane(host, name('stripes.wgsl'), '')).rejects.toThrow(OUTSIDE);
    mkdirSync(scratch.path('copy'));
    await host.save(scratch.path('copy/w.world.json'));
    expect(readdirSync(scratch.path('copy'))).toEqual(['w.world.json']);
  });
});

test('it reads them all once their folder is allowed', async () => {
  const host = await opened(worldNaming(WAYS['two dots']), { allow: [scratch.path('private')] });
  expect(await reads(host)).toEqual(Array(18).fill(true));
});

test('a world behind an opening may read no more than the open one', async () => {
  scratch.write('given/far.world.json', worldNaming(WAYS['two dots']));
  const host = await opened({
    ...BALL,
    openings: { a: { type: 'window', world: 'far.world.json' } },
  });
  await host.far.opened();
  expect([...host.far.hosts.keys()]).toEqual(['far.world.json']);
  const far = host.far.hostOf('far.world.json');
  expect(far.files.paths).toEqual([]);
  expect(fileNodesOf(far.world.document.creations.all).every(({ unread }) => unread)).toBe(true);
});

test('files that come with an import are not copied out through a link', async () => {
  link('linked', 'private');
  mkdirSync(scratch.path('given/kit/linked'), { recursive: true });
  scratch.write('given/kit/linked/new.obj', scratch.read('private/tetrahedron.obj'));
  const kit = scratch.write('given/kit/k.world.json', {
    creations: { part: { cell: 0.5, shapes: [{ shape: 'mesh', file: 'linked/new.obj' }] } },
  });
  const result = await run(await opened(BALL), `world.import ${JSON.stringify(kit)}`);
  expect(result).toMatchObject({ ok: false, text: expect.stringContaining('could not be used') });
});

test.each([
  ['out.mtl', 'out.obj', {}],
  ['out-solid.stl', 'out.stl', { export: { stl: { each: true } } }],
])(
  'an export does not write through a link at %s, which the user never named',
  async (made, asked, keys) => {
    link(made, 'private/leaf.svg');
    const host = await opened({ ...BALL, ...keys });
    const command = `world.export ${JSON.stringify(scratch.path(`given/${asked}`))}`;
    expect(await run(host, command)).toMatchObject({
      ok: false,
      text: expect.stringContaining('is a link'),
    });
    expect(readdirSync(scratch.path('given')).sort()).toEqual([made, 'w.world.json']);
    rmSync(scratch.path(`given/${made}`));
    expect(await run(host, command)).toMatchObject({ ok: true });
  },
);

test('nor does a burst, a film or a capture of findings', async () => {
  for (const name of ['a-001.png', 'a.findings.json']) link(name, 'private/leaf.svg');
  const path = join(scratch.path('given'), 'a.png');
  expect(() => numberedPath(path, 1, 2)).toThrow('is a link');
  const picture = { width: 1, height: 1, rgba: new Uint8Array(4) };
  await expect(writeEvidence(path, { annotated: picture, beauty: picture })).rejects.toThrow(
    'is a link',
  );
});

test.each(['a\0b', 'x'.repeat(4000), 'loop', 'folder', '*', '.'])(
  'a name that no file can be read under is a problem, and no more: %#',
  async (stem) => {
    link('loop.obj', 'given/loop.obj');
    mkdirSync(scratch.path('given/folder.obj'));
    const host = await opened({
      ...worldNaming((file) => stem + file.slice(file.lastIndexOf('.'))),
      placements: undefined,
    });
    await Promise.all([host.bakery.settled(), host.far.settled()]);
    expect(host.problems.map(({ message }) => message).join()).toContain('cannot be read');
    expect(host.far.hosts.size).toBe(0);
  },
);
