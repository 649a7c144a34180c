import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';

import { freeName } from '../../../shared/document/fresh-name';
import type { JsonObject } from '../../../shared/document/json';
import { quoted } from '../../../shared/wording';
import type { Binding } from '../../tools/forms/binding';
import { renamed, shownValue, typedValue, without } from '../../tools/forms/properties';
import { IconButton } from '../controls/panel-parts';
import { toast } from '../store';
import { change } from './changes';
import { TypedInput } from './typed-input';

/** With several things, it lists the keys that any of them has, and a value goes to them all. */
export function PropertiesField(props: { binding: Binding<JsonObject | undefined> }): ReactNode {
  const all = { label: 'Properties', binding: props.binding.or({}) };
  const names = [...new Set(all.binding.values.flatMap((each) => Object.keys(each)))];
  const rename = async (from: string, to: string): Promise<boolean> => {
    if (to === from || !names.includes(to)) return change(all, (own) => renamed(own, from, to));
    toast('error', `There is a property ${quoted(to)} already`);
    return false;
  };
  const add = (): unknown =>
    change(all, (own) => ({ ...own, [freeName('property', new Set(names))]: '' }));
  return (
    <>
      <h3 title="Your own keys and values. A GLB carries them as extras.">
        Properties
        <IconButton icon={Plus} label="Add a property" onClick={add} />
      </h3>
      {names.map((name, i) => {
        const own = { label: `Property ${name}`, binding: all.binding.part<unknown>(name) };
        return (
          <div key={i} className="field">
            <TypedInput
              className="text"
              label={`Name of property ${i + 1}`}
              text={name}
              enter={(text) => rename(name, text)}
            />
            <TypedInput
              className="text"
              label={own.label}
              text={own.binding.isMixed ? '' : shownValue(own.binding.value)}
              placeholder={own.binding.isMixed ? 'mixed' : 'text, a number or JSON'}
              enter={(text) => change(own, () => typedValue(text))}
            />
            <IconButton
              icon={X}
              label={`Remove property ${name}`}
              onClick={() => void change(all, (each) => without(each, name))}
            />
          </div>
        );
      })}
    </>
  );
}
