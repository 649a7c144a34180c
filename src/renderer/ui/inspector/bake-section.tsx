/** Makes a node a bake group, and sets its cell and bounds. */
import type { ReactNode } from 'react';

import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { creationSchema } from '../../../shared/document/schema';
import { entryAt } from '../../../shared/document/written';
import { counted } from '../../../shared/wording';
import { Binding } from '../../tools/forms/binding';
import { BAKE_FORM } from '../../tools/forms/fields';
import { variantOf } from '../../tools/outline/labels';
import { statusOfGroup } from '../controls/panel-parts';
import { useEditor } from '../store';
import { Select } from './choice-fields';
import { Fact, sizeOfShapes, SuggestedCell } from './extras';
import { Form } from './form';

const WAYS = {
  joined: { text: 'with the rest', bake: undefined },
  apart: { text: 'on its own', bake: {} },
  unbaked: { text: 'not at all', bake: false },
};

type Way = keyof typeof WAYS;

const wayOf = (bake: unknown): Way => (bake ? 'apart' : bake === false ? 'unbaked' : 'joined');

interface Props {
  readonly document: JsonObject;
  readonly paths: readonly KeyPath[];
}

function Settings({ document, paths }: Props): ReactNode {
  const [path] = paths;
  const settings = Binding.to(document, paths).part<JsonObject>('bake');
  const status = useEditor((state) => statusOfGroup(state.status, path));
  const cell = creationSchema.shape.cell.parse(entryAt(document, path.slice(0, 2))!.cell);
  const fields = BAKE_FORM.map((field) =>
    field.key === 'cell' ? { ...field, fallback: cell } : field,
  );
  return (
    <>
      <Form fields={fields} binding={settings} prefix="Bake " />
      {paths.length === 1 && status && (
        <>
          <Fact label="Mesh">
            {status.state === 'baked' ? counted(status.triangles, 'triangle') : status.state}
          </Fact>
          <div className="actions">
            <SuggestedCell
              size={status.size ?? sizeOfShapes([entryAt(document, path)])}
              cell={settings.part<number>('cell').or(cell)}
            />
          </div>
        </>
      )}
    </>
  );
}

export function BakeSection(props: Props): ReactNode {
  const way = Binding.to(props.document, props.paths)
    .part<unknown>('bake')
    .as(wayOf, (chosen) => WAYS[chosen].bake);
  const areMeshes = props.paths.every(
    (path) => variantOf(entryAt(props.document, path)!) === 'mesh',
  );
  const options = Object.entries(WAYS)
    .filter(([value]) => areMeshes || value !== 'unbaked')
    .map(([value, { text }]) => ({ value: value as Way, text }));
  return (
    <>
      <div className="field">
        <span
          className="label"
          title="On its own, it is a bake group: a solid with its own cell, which no blend reaches. A mesh that is not baked at all keeps its own triangles."
        >
          Baked
        </span>
        <Select label="Baked" binding={way} options={options} />
      </div>
      {way.value === 'apart' && <Settings {...props} />}
    </>
  );
}
