import { expect, test } from 'vitest';

import { Binding } from '../../src/renderer/tools/forms/binding';
import {
  FORMS,
  numberControl,
  RENDER_FORM,
  WORLD_FIELDS,
} from '../../src/renderer/tools/forms/fields';
import { initialValue, startingAt } from '../../src/renderer/tools/forms/initial';
import {
  materialFields,
  patternFields,
  withDefaults,
} from '../../src/renderer/tools/forms/material-fields';
import { shareOf, stepOf, stepped } from '../../src/renderer/tools/forms/numbers';
import { materialPresets } from '../../src/renderer/tools/look/material-presets';
import { groupsOf } from '../../src/renderer/tools/look/pass-groups';
import { presetOps, SKY_PRESETS } from '../../src/renderer/tools/look/sky-presets';
import { worldSchema } from '../../src/shared/document/schema';
import { shiningLights } from '../../src/shared/light/lights';
import { hostOf } from '../support/workbench';

const innerForms = ({ control }) =>
  control.variants?.map(({ fields }) => fields) ?? (control.fields ? [control.fields] : []);
const within = (fields) => fields.flatMap((field) => [field, ...within(innerForms(field).flat())]);

/** With every key that a click can add, at any depth. */
function filled(field, size) {
  const [fields] = innerForms(field);
  const inner = (fields ?? []).filter(({ control }) => control.kind !== 'file');
  const value = initialValue(field, size);
  return fields ? { ...value, ...keysOf(inner, size) } : value;
}
const keysOf = (fields, size) =>
  Object.fromEntries(fields.map((field) => [field.key, filled(field, size)]));

const LOOK = [WORLD_FIELDS.sky, WORLD_FIELDS.fog, WORLD_FIELDS.render];

test('every key of the look has a control of its own', () => {
  const fields = within([...LOOK, ...FORMS.material, ...FORMS.camera, ...FORMS['fog volume']]);
  expect(fields.map(({ key }) => key)).toEqual(expect.arrayContaining(['cover', 'ior', 'enabled']));
  expect(fields.filter(({ control }) => control.kind === 'json')).toEqual([]);
});

test.each([0.001, 300])('at a size of %s m, whatever a click adds to the look is valid', (size) => {
  const world = {
    ...{ kiln: 1, creations: {}, ...keysOf(LOOK, size) },
    materials: { all: keysOf(FORMS.material, size), ...materialPresets(1e12) },
    fogVolumes: [keysOf(FORMS['fog volume'], size)],
    cameras: { main: { ...keysOf(FORMS.camera, size), position: [1, 2, 3] } },
  };
  expect(worldSchema.safeParse(world).error).toBeUndefined();
});

test('a setting that is set back leaves nothing of itself in the file', () => {
  const { edited } = hostOf({ creations: {} });
  const { key, fallback } = RENDER_FORM[0];
  const setTo = (isOn) => {
    const render = Binding.to(edited.written, [[]]).part('render').or({});
    const enabled = render.part(key).or(fallback).part('enabled').or(true);
    edited.edit(
      'Set',
      enabled.plan(edited.written, () => isOn),
    );
    return edited.written;
  };
  expect(setTo(false)).toEqual({ kiln: 1, creations: {}, render: { [key]: { enabled: false } } });
  expect(setTo(true)).toEqual({ kiln: 1, creations: {} });
});

test.each(Object.keys(SKY_PRESETS))(
  'the sky %s keeps the lamps, and has a sun or a moon unless it is overcast',
  (preset) => {
    const lamp = { type: 'point', position: [0, 1, 0], intensity: 5 };
    const { edited } = hostOf({ creations: {}, lights: [lamp] });
    edited.edit('Set', presetOps(edited.written, preset));
    expect(
      shiningLights(edited.document)
        .map(({ type }) => type)
        .toSorted(),
    ).toEqual(preset === 'Overcast' ? ['point'] : ['point', 'sun']);
  },
);

test('light is dragged by factors, from nothing and back to it', () => {
  const nits = numberControl({ unit: 'nits', minimum: 0, maximum: 1e12 });
  const after = (value, steps) => stepped(nits, value, stepOf(nits, value, 1, 'm'), steps);
  expect([after(3, 24), after(30_000, -48), after(0, 24), after(0, -9)]).toEqual([6, 7500, 0.2, 0]);
  expect([after(1, -400), after(1, 1e6)]).toEqual([0, 1e12]);
  expect(shareOf(nits, 1000) - shareOf(nits, 100)).toBeCloseTo(
    shareOf(nits, 10) - shareOf(nits, 1),
  );
});

test("passes are gathered by feature, with each one's time", () => {
  const labels = ['view/early/raster', 'shadow/early/raster', 'view/ao/estimate', 'view/surface'];
  const passes = [...labels, 'view/shadows/filter', 'view/present'].map((label, i) => ({
    label,
    span: [10 * i, 11 * i],
  }));
  expect(groupsOf(passes).map(({ name, ms }) => [name, ms])).toEqual([
    ['geometry', 3],
    ['shadows', 5],
    ['ao', 2],
    ['display', 5],
  ]);
});

test("the inspector shows glass its own defaults, and writes only what differs from a material's", () => {
  const document = { creations: {}, materials: { pane: { glass: {} }, clay: { roughness: 0 } } };
  const [pane, clay] = [
    ['materials', 'pane'],
    ['materials', 'clay'],
  ];
  const both = withDefaults(Binding.to(document, [pane, clay]));
  expect(both.part('color').values).toEqual(['#f2faf6', '#bab4aa']);
  expect(both.part('roughness').value).toBe(0);
  const opsOf = (key, value) =>
    both
      .part(key)
      .plan(document, () => value)
      .map(({ op, path }) => [op, ...path.slice(1)].join(' '));
  expect(opsOf('roughness', 0.6)).toEqual(['set pane roughness', 'remove clay roughness']);
  expect(opsOf('glass', undefined)).toEqual(['remove pane glass']);
  expect(opsOf('glass', {})).toEqual(['set clay glass']);
  expect(
    materialFields([{ glass: {}, metallic: 1 }])
      .map(({ key }) => key)
      .join(' '),
  ).toBe('color roughness metallic emission glass');
});

test('a pattern shows its own size and joint, and no key that it has no use for', () => {
  const { fields } = FORMS.material.find(({ key }) => key === 'variation').control;
  const shown = (variation) =>
    Object.fromEntries(
      patternFields(fields, [variation]).map(({ key, fallback }) => [key, fallback]),
    );
  expect(shown({ pattern: 'tiles', size: 2 })).toMatchObject({ size: 0.3, joint: 0.04 });
  expect(shown({ pattern: 'wood' })).not.toHaveProperty('joint');
  expect(Object.keys(shown({ pattern: 'none' }))).toEqual(['pattern', 'copies']);
});

test("a lens's keys start at the values that they take the place of", () => {
  const lens = FORMS.camera.find(({ key }) => key === 'lens');
  const now = { ev: 11.7345, compensation: 0, strength: 0.04, radius: 0.2 };
  expect(filled(startingAt(lens, now), 1)).toMatchObject({
    exposure: { ev: 11.7, compensation: 0 },
    bloom: { strength: 0.04, radius: 0.2 },
  });
});
