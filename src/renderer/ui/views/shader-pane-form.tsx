/** A shader pane's keys, with the sliders and the images that its file declares. */
import type { ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { ShaderStanding } from '../../../shared/protocol/materials';
import { Binding } from '../../tools/forms/binding';
import { type Field, FORMS, INPUT_VARIANTS } from '../../tools/forms/fields';
import { sliderField, withSlider } from '../../tools/forms/material-fields';
import { Action } from '../inspector/action';
import { Form } from '../inspector/form';
import { useEditor } from '../store';
import { addView } from './additions';
import { editPane } from './view-actions';

interface Props {
  readonly binding: Binding<JsonObject>;
  readonly name: string;
}

export function usePaneStanding(file: unknown): ShaderStanding | undefined {
  return useEditor((state) => state.status?.paneShaders)?.find((each) => each.file === file);
}

/** With no key of its own, an image is the camera or the pane of its name. */
function imageField(key: string): Field {
  return {
    key,
    label: key,
    description: 'Without it, the camera or the shader pane of that name.',
    isRequired: false,
    fallback: undefined,
    control: { kind: 'variants', tag: 'type', variants: INPUT_VARIANTS },
  };
}

export function ShaderPaneForm({ binding, name }: Props): ReactNode {
  const [entry] = binding.values;
  const { sliders = [], images = [], fault } = usePaneStanding(entry.file) ?? {};
  const values = binding.as((pane) => (pane.sliders ?? {}) as JsonObject, withSlider);
  const inputs = [...new Set([...images, ...Object.keys(entry.images ?? {})])];
  // Another file has other sliders and images.
  const own = binding.as(
    (pane) => pane,
    (after, before) =>
      after.file === before.file ? after : { file: after.file, size: after.size },
  );
  return (
    <>
      <Form fields={FORMS['shader pane']} binding={own} />
      {fault && (
        <p className="warning" role="alert">
          {fault}
        </p>
      )}
      <div className="actions">
        {!!entry.file && <Action act={() => editPane(name)}>Edit the shader</Action>}
        <Action act={() => addView('pane screen')}>Put it on a screen</Action>
      </div>
      {sliders.length > 0 && <h3>Sliders</h3>}
      <Form fields={sliders.map(sliderField)} binding={values} prefix="Slider " />
      {inputs.length > 0 && <h3>Images</h3>}
      <Form
        fields={inputs.map(imageField)}
        binding={binding.part<JsonObject | undefined>('images').or({})}
        prefix="Image "
      />
    </>
  );
}

export function keptText({ sliders }: ShaderStanding): string {
  return sliders
    ? 'The pane keeps its last good picture.'
    : 'The pane is blank until this is mended.';
}
