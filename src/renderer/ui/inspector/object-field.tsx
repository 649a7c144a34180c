/** A key whose value has keys of its own. */
import { Plus, X } from 'lucide-react';
import { type ReactNode, useContext } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import { capitalized } from '../../../shared/wording';
import type { Binding } from '../../tools/forms/binding';
import type { Field, Variant } from '../../tools/forms/fields';
import { asVariant, initialValue } from '../../tools/forms/initial';
import { IconButton } from '../controls/panel-parts';
import { change, type ControlProps, SizeContext } from './changes';
import { FlagField, Select } from './choice-fields';
import { Fold, setFold } from './fold';

/** Draws the fields of one object. */
export type InnerForm = (
  fields: readonly Field[],
  binding: Binding<JsonObject>,
  prefix: string,
) => ReactNode;

interface VariantProps {
  readonly tag: string;
  readonly variants: readonly Variant[];
  readonly binding: Binding<JsonObject>;
  readonly label?: string;
}

function kindsOf(binding: Binding<JsonObject>, tag: string): string[] {
  return [...new Set(binding.values.map((entry) => String(entry[tag]).toLowerCase()))];
}

/** Another kind keeps the keys that both have. */
export function VariantField({ tag, variants, binding, label }: VariantProps): ReactNode {
  const size = useContext(SizeContext);
  const named = (wanted: string): Variant => variants.find(({ name }) => name === wanted)!;
  const variant = binding.as(
    (entry) => String(entry[tag]).toLowerCase(),
    (wanted, entry) => asVariant(entry, tag, named(wanted), size),
  );
  return (
    <div className="field">
      <span className="label" title={variant.value && named(variant.value).summary}>
        {capitalized(tag)}
      </span>
      <Select
        label={label ?? capitalized(tag)}
        binding={variant}
        options={variants.map(({ name }) => ({ value: name, text: name }))}
      />
    </div>
  );
}

interface Props extends ControlProps<JsonObject | undefined> {
  readonly field: Field;
  readonly form: InnerForm;
}

/** Its fields, but for its `enabled`. */
function ObjectForm({ field: { control }, label, binding, form }: Props): ReactNode {
  const whole = binding as Binding<JsonObject>;
  const listed = (fields: readonly Field[]): ReactNode =>
    form(
      fields.filter(({ key }) => key !== 'enabled'),
      whole,
      `${label} `,
    );
  if (control.kind !== 'variants') return 'fields' in control && listed(control.fields);
  const kinds = kindsOf(whole, control.tag);
  return (
    <>
      <VariantField {...control} label={`${label} ${control.tag}`} binding={whole} />
      {kinds.length === 1 && listed(control.variants.find(({ name }) => name === kinds[0])!.fields)}
    </>
  );
}

interface Extras {
  /** After the label. */
  readonly badge?: ReactNode;
  /** Before its fields. */
  readonly children?: ReactNode;
  /** In place of its fields. */
  readonly body?: ReactNode;
  readonly opensAtFirst?: boolean;
}

/** One that may be left out is added and removed, and one with an `enabled` is switched. */
export function ObjectField({
  badge,
  children,
  body,
  opensAtFirst,
  ...props
}: Props & Extras): ReactNode {
  const { field, label, binding: written } = props;
  const { control, fallback, isRequired, description } = field;
  const size = useContext(SizeContext);
  const binding =
    fallback === undefined ? written : (written.or(fallback as JsonObject) as typeof written);
  const remove = !isRequired && fallback === undefined && binding.values.some(Boolean) && (
    <IconButton
      icon={X}
      label={`Remove ${label.toLowerCase()}`}
      onClick={() => void change(props, () => undefined)}
    />
  );
  if (binding.values.includes(undefined)) {
    const add = (): void => {
      setFold(label, true);
      void change(props, (value) => value ?? (initialValue(field, size) as JsonObject));
    };
    return (
      <section className="fold absent" aria-label={label}>
        <header>
          <button
            className="fold-title"
            aria-label={`Add ${label.toLowerCase()}`}
            title={description}
            onClick={add}
          >
            <Plus size={13} />
            {field.label}
            {written.isMixed && ' (mixed)'}
            {badge}
          </button>
          {remove}
        </header>
      </section>
    );
  }
  const enabled = 'fields' in control && control.fields.find(({ key }) => key === 'enabled');
  return (
    <Fold
      name={label}
      title={
        <>
          {field.label}
          {badge}
        </>
      }
      tooltip={description}
      opensAtFirst={opensAtFirst ?? written.values.some(Boolean)}
      controls={
        <>
          {enabled && (
            <FlagField
              label={`${label} enabled`}
              binding={binding.part<boolean>('enabled').or(enabled.fallback === true)}
            />
          )}
          {remove}
        </>
      }
    >
      {children}
      {body ?? <ObjectForm {...props} binding={binding} />}
    </Fold>
  );
}
