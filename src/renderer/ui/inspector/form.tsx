/** Gives each field the control for its kind. */
import { X } from 'lucide-react';
import { type ReactNode, useContext } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import { messageOf } from '../../../shared/refusal';
import type { Binding } from '../../tools/forms/binding';
import { type Control, type Field, tooltipOf } from '../../tools/forms/fields';
import { initialValue } from '../../tools/forms/initial';
import { unitOf } from '../../tools/forms/numbers';
import { IconButton } from '../controls/panel-parts';
import { useDocument } from '../document';
import { toast } from '../store';
import { change, type ControlProps, SizeContext } from './changes';
import { ChoiceField, FlagField, ReferenceField, WishField } from './choice-fields';
import { ColorField } from './color-field';
import { FileField, LinesField } from './file-fields';
import { HolesField } from './holes-field';
import { materialPart } from './material-parts';
import { NameRow } from './name-field';
import { NumberField } from './number-field';
import { type InnerForm, ObjectField } from './object-field';
import { PlacementField } from './parent-field';
import { PointsField } from './points-field';
import { StackField } from './stack-field';
import { TypedInput } from './typed-input';
import { RotationField, ScaleField, VectorField } from './vector-fields';

/** What a missing key means for these kinds, whatever the key. */
const EMPTY: Partial<Record<Control['kind'], unknown>> = {
  text: '',
  flag: false,
  stack: [],
  loops: [],
};

function TextField(props: ControlProps<string>): ReactNode {
  const { value } = props.binding;
  return (
    <TypedInput
      className="text"
      label={props.label}
      text={value ?? ''}
      placeholder={value === undefined ? 'mixed' : ''}
      enter={(text) => change(props, () => text.trim())}
    />
  );
}

/** For a kind of value that has no control of its own. */
function JsonField(props: ControlProps<unknown>): ReactNode {
  const enter = async (text: string): Promise<boolean> => {
    try {
      const value: unknown = text.trim() === '' ? undefined : JSON.parse(text);
      return await change(props, () => value);
    } catch (error) {
      toast('error', messageOf(error));
      return false;
    }
  };
  return (
    <TypedInput
      className="text"
      label={props.label}
      text={JSON.stringify(props.binding.value) ?? ''}
      enter={enter}
    />
  );
}

export const innerForm: InnerForm = (fields, binding, prefix) => (
  <Form fields={fields} binding={binding} prefix={prefix} />
);

function ControlOf({
  control,
  label,
  binding,
}: ControlProps<unknown> & { control: Control }): ReactNode {
  // The schema has checked that the values are of the control's kind.
  const props = { label, binding: binding as never };
  switch (control.kind) {
    case 'number':
      return <NumberField {...props} control={control} />;
    case 'vector':
      return <VectorField {...props} parts={control.parts} />;
    case 'points':
      return <PointsField {...props} control={control} />;
    case 'name':
    case 'loops':
    case 'object':
    case 'variants':
      return undefined;
    case 'rotation':
      return <RotationField {...props} />;
    case 'scale':
      return <ScaleField {...props} />;
    case 'color':
      return <ColorField {...props} />;
    case 'choice':
      return <ChoiceField {...props} options={control.options} />;
    case 'reference':
      return <ReferenceField {...props} section={control.section} />;
    case 'flag':
      return <FlagField {...props} />;
    case 'wish':
      return <WishField {...props} />;
    case 'placement':
      return <PlacementField {...props} />;
    case 'text':
      return <TextField {...props} />;
    case 'lines':
      return <LinesField {...props} />;
    case 'file':
      return <FileField {...props} kind={control.of} />;
    case 'json':
      return <JsonField {...props} />;
    case 'stack':
      return <StackField {...props} control={control} form={innerForm} />;
  }
}

interface FormProps {
  readonly binding: Binding<JsonObject>;
  /** Goes before each control's accessible name. */
  readonly prefix?: string;
}

function FieldRow({ field, binding: owner, prefix }: FormProps & { field: Field }): ReactNode {
  const { key, control, description, isRequired, fallback = EMPTY[control.kind] } = field;
  const units = useDocument((state) => state.units);
  const size = useContext(SizeContext);
  const label = prefix ? prefix + field.label.toLowerCase() : field.label;
  const written = owner.part<unknown>(key);
  const binding =
    fallback === undefined || isRequired ? written : (written.or(fallback!) as Binding<unknown>);
  const shown = <ControlOf control={control} label={label} binding={binding} />;
  if (control.kind === 'stack') return shown;
  if (control.kind === 'object' || control.kind === 'variants')
    return (
      <ObjectField
        field={field}
        label={label}
        binding={written as never}
        form={innerForm}
        body={materialPart(field, label, written as never, innerForm)}
      />
    );
  if (control.kind === 'name') {
    const caption = (
      <span className="label" title={tooltipOf(field)}>
        {field.label}
      </span>
    );
    // Only the host knows the names in another world.
    if (owner.values.some(({ world }) => world))
      return (
        <div className="field">
          {caption}
          <TextField label={label} binding={(written as Binding<string | undefined>).or('')} />
        </div>
      );
    return (
      <NameRow among={control.among} caption={caption} label={label} binding={written as never} />
    );
  }
  if (control.kind === 'loops')
    return <HolesField label={label} binding={owner} control={control} title={description} />;

  // No value says what leaving this key out means, so the user adds it and takes it away.
  const isExtra =
    !isRequired &&
    fallback === undefined &&
    !['reference', 'file', 'json', 'wish', 'placement'].includes(control.kind);
  const isMissing = isExtra && written.values.includes(undefined);
  const isWide = !isMissing && control.kind === 'points';
  const unit =
    'parts' in control ? unitOf(control.parts[0], units) : control.kind === 'rotation' && '°';
  const add = (): unknown =>
    change({ label, binding }, (value) => value ?? initialValue(field, size));
  return (
    <>
      <div className="field">
        <span className="label" title={tooltipOf(field)}>
          {field.label} {unit && <small>{unit}</small>}
        </span>
        {isMissing ? (
          <button className="button quiet" aria-label={`Set ${label.toLowerCase()}`} onClick={add}>
            {written.isMixed
              ? 'mixed'
              : /Default:|Without it/.test(description ?? '')
                ? 'auto'
                : 'none'}
          </button>
        ) : (
          !isWide && shown
        )}
        {isExtra && written.values.some((value) => value !== undefined) && (
          <IconButton
            icon={X}
            label={`Remove ${label.toLowerCase()}`}
            onClick={() => void change({ label, binding }, () => undefined)}
          />
        )}
      </div>
      {isWide && shown}
    </>
  );
}

export function Form({ fields, ...rest }: FormProps & { fields: readonly Field[] }): ReactNode {
  return fields.map((field) => <FieldRow key={field.key} field={field} {...rest} />);
}
