import { Plus } from 'lucide-react';
import { createElement, type ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import { entryAt } from '../../../shared/document/written';
import { capitalized } from '../../../shared/wording';
import { namedEntry } from '../actions/additions';
import { BLEND_ICONS, Swatch } from '../controls/icons';
import { IconButton } from '../controls/panel-parts';
import { edits, useDocument } from '../document';
import { change, type ControlProps } from './changes';

interface Option<T> {
  readonly value: T;
  readonly text: string;
}

/** Options go by their places, so no name that a user gives can be taken for "mixed". */
export function Select<T>({
  options,
  ...props
}: ControlProps<T> & { options: readonly Option<T>[] }): ReactNode {
  const { label, binding } = props;
  const chosen = binding.isMixed ? -1 : options.findIndex(({ value }) => value === binding.value);
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={({ target }) => {
        const { value } = options[Number(target.value)];
        void change(props, () => value);
      }}
    >
      {chosen < 0 && (
        <option value={-1} disabled>
          {binding.isMixed ? 'mixed' : `${String(binding.value)} (missing)`}
        </option>
      )}
      {options.map(({ text }, i) => (
        <option key={i} value={i}>
          {text}
        </option>
      ))}
    </select>
  );
}

const MOST_SEGMENTS = 3;

/** Buttons side by side for a few choices, or for those with pictures; otherwise a list. */
export function ChoiceField({
  label,
  binding: written,
  options,
}: ControlProps<string> & { options: readonly string[] }): ReactNode {
  const binding = written.as(
    (name) => name.toLowerCase(),
    (name) => name,
  );
  const hasIcons = options.every((name) => BLEND_ICONS[name]);
  if (!hasIcons && options.length > MOST_SEGMENTS)
    return (
      <Select
        label={label}
        binding={binding}
        options={options.map((value) => ({ value, text: value }))}
      />
    );
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map((name) => (
        <button
          key={name}
          aria-label={capitalized(name)}
          title={capitalized(name)}
          aria-pressed={name === binding.value}
          onClick={() => void change({ label, binding }, () => name)}
        >
          {hasIcons
            ? createElement(BLEND_ICONS[name]!, { size: 14, className: `blend ${name}` })
            : capitalized(name)}
        </button>
      ))}
    </div>
  );
}

export function ReferenceField({
  section,
  ...props
}: ControlProps<string | undefined> & { section: 'materials' | 'creations' }): ReactNode {
  const entries = useDocument(({ document }) => entryAt(document, [section])) ?? {};
  const options = Object.keys(entries).map((value) => ({ value, text: value }));
  if (section === 'creations') return <Select<string | undefined> {...props} options={options} />;
  const { value } = props.binding;
  const material = value === undefined ? undefined : (entries[value] as JsonObject | undefined);
  const addMaterial = (): unknown =>
    edits.edit('Add a material', () => {
      const { name, ops } = namedEntry(section, value ?? 'material', material ?? {});
      return [...ops, ...props.binding.plan(useDocument.getState().document, () => name)];
    });
  return (
    <>
      {material && <Swatch material={material} />}
      <Select<string | undefined>
        {...props}
        options={[{ value: undefined, text: 'none' }, ...options]}
      />
      <IconButton icon={Plus} label="New material" onClick={addMaterial} />
    </>
  );
}

const WISHES = { Auto: undefined, On: true, Off: false };

export function WishField({ label, binding }: ControlProps<boolean | undefined>): ReactNode {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {Object.entries(WISHES).map(([name, value]) => (
        <button
          key={name}
          aria-pressed={!binding.isMixed && value === binding.value}
          onClick={() => void change({ label, binding }, () => value)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function FlagField(props: ControlProps<boolean>): ReactNode {
  const { value } = props.binding;
  return (
    <input
      type="checkbox"
      aria-label={props.label}
      checked={value === true}
      ref={(input) => void (input && (input.indeterminate = value === undefined))}
      onChange={({ target: { checked } }) => void change(props, () => checked)}
    />
  );
}
