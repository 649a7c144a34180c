import type { ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { Binding } from '../../tools/forms/binding';
import { materialFields, withDefaults } from '../../tools/forms/material-fields';
import { MaterialPresets } from '../look/material-presets';
import { Form } from './form';

export function MaterialForm({
  binding,
  prefix,
}: {
  binding: Binding<JsonObject>;
  prefix?: string;
}): ReactNode {
  return (
    <>
      <MaterialPresets binding={binding} />
      <Form
        fields={materialFields(binding.values)}
        binding={withDefaults(binding)}
        prefix={prefix}
      />
    </>
  );
}
