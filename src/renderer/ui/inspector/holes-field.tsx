import { X } from 'lucide-react';
import type { ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { Profile } from '../../../shared/field/parts/profile-parameters';
import type { PointsControl } from '../../tools/forms/fields';
import { newHole } from '../../tools/forms/holes';
import { variantOf } from '../../tools/outline/labels';
import { IconButton } from '../controls/panel-parts';
import { change, type ControlProps } from './changes';
import { PointsField } from './points-field';

interface Props extends ControlProps<JsonObject> {
  readonly control: PointsControl;
  readonly title: string | undefined;
}

function withNewHole(node: JsonObject): JsonObject {
  const profile = node as unknown as Profile;
  const hole = newHole(profile, variantOf(node) === 'revolve');
  return { ...node, holes: [...(profile.holes ?? []), hole] };
}

/** It is bound to the whole node, since a new hole must find room in the node's profile. */
export function HolesField({ control, title, ...props }: Props): ReactNode {
  const { label } = props;
  const holes = props.binding.part<readonly unknown[] | undefined>('holes').or([]);
  const [{ length }] = holes.values;
  const isMixed = holes.values.some((each) => each.length !== length);
  return (
    <>
      <div className="field">
        <span className="label" title={title}>
          {label}
        </span>
        <button className="button quiet" onClick={() => void change(props, withNewHole)}>
          Add a hole
        </button>
      </div>
      {isMixed && <p className="muted">These differ in how many holes they have.</p>}
      {Array.from({ length: isMixed ? 0 : length }, (_, i) => (
        <div key={i} className="card" role="group" aria-label={`Hole ${i + 1}`}>
          <h4>
            <span>Hole {i + 1}</span>
            <IconButton
              icon={X}
              label={`Remove hole ${i + 1}`}
              onClick={() => void change({ label, binding: holes }, (all) => all.toSpliced(i, 1))}
            />
          </h4>
          <PointsField label={`Hole ${i + 1} point`} binding={holes.part(i)} control={control} />
        </div>
      ))}
    </>
  );
}
