/** One feature's settings in the world, with how it stands in the viewport. */
import type { ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { FeatureName } from '../../../shared/protocol/features';
import type { Binding } from '../../tools/forms/binding';
import type { Field } from '../../tools/forms/fields';
import { startingAt } from '../../tools/forms/initial';
import { innerForm } from '../inspector/form';
import { ObjectField } from '../inspector/object-field';
import { followWorld, type LiveFeature, useLiveFeature } from './live-features';

function Badge({ enabled, reason, isOverridden, details, ms }: LiveFeature): ReactNode {
  const figures = [
    typeof details.ev === 'number' && `EV ${details.ev.toFixed(1)}`,
    ms !== undefined && `${ms.toFixed(2)} ms`,
    enabled && reason !== null && 'idle',
    isOverridden && `${enabled ? 'on' : 'off'} in this view`,
  ];
  return (
    <span className={isOverridden ? 'live warning' : 'live muted'}>
      {figures.filter(Boolean).join(' · ')}
      <span
        className={reason === null ? 'lamp lit' : 'lamp'}
        role="img"
        aria-label={reason === null ? 'running' : 'not running'}
        title={reason === null ? 'Running' : `Not running, because ${reason}`}
      />
    </span>
  );
}

function Notes({ name, live }: { name: FeatureName; live: LiveFeature }): ReactNode {
  const { enabled, reason, isOverridden } = live;
  return (
    <>
      {enabled && reason !== null && <p className="muted">Bypassed, because {reason}.</p>}
      {isOverridden && (
        <p className="warning">
          This view has it {enabled ? 'on' : 'off'}, whatever the world says.{' '}
          <button className="link" onClick={() => void followWorld(name)}>
            Follow the world
          </button>
        </p>
      )}
    </>
  );
}

interface Props {
  readonly field: Field;
  /** To what holds the feature's key. */
  readonly owner: Binding<JsonObject>;
}

export function FeatureSection({ field, owner }: Props): ReactNode {
  const name = field.key as FeatureName;
  const live = useLiveFeature(name);
  return (
    <ObjectField
      field={startingAt(field, { ev: live?.details.ev })}
      label={field.label}
      binding={owner.part(name)}
      form={innerForm}
      opensAtFirst={false}
      badge={live && <Badge {...live} />}
    >
      {live && <Notes name={name} live={live} />}
    </ObjectField>
  );
}
