import { ArrowDown, ArrowUp, Plus, X } from 'lucide-react';
import { type ReactNode, useContext } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import { capitalized } from '../../../shared/wording';
import type { Control } from '../../tools/forms/fields';
import { initialEntry } from '../../tools/forms/initial';
import { modifierStart } from '../../tools/forms/modifier-starts';
import { openMenu } from '../controls/context-menu';
import { IconButton } from '../controls/panel-parts';
import { change, type ControlProps, EntryContext, SizeContext } from './changes';
import type { InnerForm } from './object-field';

type Stack = readonly JsonObject[];

interface Props extends ControlProps<Stack> {
  readonly control: Extract<Control, { kind: 'stack' }>;
  readonly form: InnerForm;
}

/** A list whose items are of several kinds and apply in order, as modifiers do. */
export function StackField({ control: { tag, variants, most }, form, ...props }: Props): ReactNode {
  const { label, binding } = props;
  const size = useContext(SizeContext);
  const node = useContext(EntryContext);
  const kinds = binding.as(
    (items) => items.map((item) => String(item[tag]).toLowerCase()),
    (_, items) => items,
  ).value;
  const swap = (i: number): unknown =>
    change(props, (items) => items.toSpliced(i, 2, items[i + 1], items[i]));
  const additions = variants.map(({ name, fields }) => ({
    label: capitalized(name),
    choose: () =>
      change(props, (items) => [
        ...items,
        { [tag]: name, ...initialEntry(fields, size), ...modifierStart(name, node, size) },
      ]),
  }));
  return (
    <section aria-label={label}>
      <h3>
        {label}
        <IconButton
          icon={Plus}
          label={`Add to ${label.toLowerCase()}`}
          aria-haspopup="menu"
          disabled={binding.values.some(({ length }) => length >= most)}
          onClick={({ currentTarget }) => openMenu(label, additions, currentTarget)}
        />
      </h3>
      {!kinds && <p className="muted">These have different {label.toLowerCase()}.</p>}
      {kinds?.map((kind, i) => {
        const { summary, fields } = variants.find(({ name }) => name === kind)!;
        return (
          <div key={i} className="card" role="group" aria-label={capitalized(kind)}>
            <h4 title={summary}>
              <span>{capitalized(kind)}</span>
              <IconButton
                icon={ArrowUp}
                label="Apply earlier"
                disabled={i === 0}
                onClick={() => swap(i - 1)}
              />
              <IconButton
                icon={ArrowDown}
                label="Apply later"
                disabled={i === kinds.length - 1}
                onClick={() => swap(i)}
              />
              <IconButton
                icon={X}
                label={`Remove ${kind}`}
                onClick={() => void change(props, (items) => items.toSpliced(i, 1))}
              />
            </h4>
            {form(fields, binding.part(i), `${capitalized(kind)} `)}
          </div>
        );
      })}
    </section>
  );
}
