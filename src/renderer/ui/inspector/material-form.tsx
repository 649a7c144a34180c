import type { ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { Binding } from '../../tools/forms/binding';
import { MATERIAL_FIELDS, withDefaults } from '../../tools/forms/material-fields';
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
      <Form fields={MATERIAL_FIELDS} binding={withDefaults(binding)} prefix={prefix} />
    </>
  );
}
