/** The parts of a material whose controls the schema cannot tell. */
import type { ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { Binding } from '../../tools/forms/binding';
import type { Field } from '../../tools/forms/fields';
import { patternFields, sliderField, withSlider } from '../../tools/forms/material-fields';
import { run } from '../session';
import { toast, useEditor } from '../store';
import { change } from './changes';
import type { InnerForm } from './object-field';

interface Props {
  readonly fields: readonly Field[];
  readonly label: string;
  readonly binding: Binding<JsonObject>;
  readonly form: InnerForm;
}

function ShaderPart({ fields, label, binding, form }: Props): ReactNode {
  const file = binding.part<string | undefined>('file').value;
  const shaders = useEditor((state) => state.status?.materialShaders);
  const { sliders = [], fault } = shaders?.find((shader) => shader.file === file) ?? {};
  // Another file has other sliders.
  const chosen = binding.as(
    (shader) => shader,
    ({ file }) => ({ file }),
  );
  const values = binding.as((shader) => (shader.sliders ?? {}) as JsonObject, withSlider);
  const create = async (): Promise<void> => {
    const result = await run('world.materials.new-shader', true);
    if (!result?.ok) return;
    await change({ label, binding }, () => ({ file: (result.data as { file: string }).file }));
    toast('answer', result.text);
  };
  return (
    <>
      {form(fields, chosen, `${label} `)}
      {form(sliders.map(sliderField), values, `${label} slider `)}
      {fault && (
        <p className="warning" role="alert">
          {fault}
        </p>
      )}
      {!file && (
        <div className="actions">
          <button
            className="button"
            title="Writes a commented WGSL file beside the world"
            onClick={() => void create()}
          >
            New shader
          </button>
        </div>
      )}
    </>
  );
}

/** What stands in place of an object's plain fields, if it is one of these parts. */
export function materialPart(
  { key, control }: Field,
  label: string,
  binding: Binding<JsonObject>,
  form: InnerForm,
): ReactNode {
  if (control.kind !== 'object' || binding.values.some((value) => !value)) return undefined;
  const { fields } = control;
  if (key === 'shader') return <ShaderPart {...{ fields, label, binding, form }} />;
  if (key !== 'variation') return undefined;
  return form(patternFields(fields, binding.values), binding, `${label} `);
}
