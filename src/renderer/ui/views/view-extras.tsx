/** What the inspector offers for a camera or a face besides its keys. */
import type { ReactNode } from 'react';

import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { EXIT_RECORDS } from '../../../shared/document/views/references';
import { entryAt } from '../../../shared/document/written';
import { asArgument } from '../../../shared/protocol/console-text';
import { Binding } from '../../tools/forms/binding';
import type { Field } from '../../tools/forms/fields';
import { cameraOf, firstPointsOf } from '../../tools/views/cameras';
import { viewPose } from '../actions/additions';
import { useDocument } from '../document';
import { Action } from '../inspector/action';
import { change } from '../inspector/changes';
import { run } from '../session';
import { choose } from '../subjects';
import { useViewport } from '../viewport/view-store';
import { editPane, lookThrough } from './view-actions';

interface Props {
  readonly document: JsonObject;
  readonly path: KeyPath;
}

/** A new path starts with points that suit the camera. */
export function withFirstPoints(field: Field, camera: JsonObject): Field {
  if (field.key !== 'move' || field.control.kind !== 'variants') return field;
  const start = firstPointsOf(cameraOf(camera));
  const variants = field.control.variants.map((variant) => ({
    ...variant,
    fields: variant.fields.map((each) => (each.key === 'points' ? { ...each, start } : each)),
  }));
  return { ...field, control: { ...field.control, variants } };
}

export function setFromView(path: KeyPath): Promise<boolean> {
  const binding = Binding.to(useDocument.getState().document, [path]);
  return change({ label: 'Camera from the view', binding }, (entry) => ({
    ...entry,
    ...viewPose(),
  }));
}

export function CameraExtras({ path }: Props): ReactNode {
  const name = String(path[1]);
  const isLookedThrough = useViewport((state) => state.view?.override === name);
  return (
    <div className="actions">
      <Action act={() => lookThrough(name)}>
        {isLookedThrough ? 'Stop looking through' : 'Look through'}
      </Action>
      <Action
        act={() => run(`view.camera use ${asArgument(name)}`, true)}
        title="Puts the view's own camera there"
      >
        Go to it
      </Action>
      <Action act={() => setFromView(path)}>Set from the view</Action>
    </div>
  );
}

/** What it shows or leads to, if the world has that. */
function linkOf(document: JsonObject, entry: JsonObject): KeyPath | undefined {
  const links = [
    ['cameras', entry.camera],
    ['shaderPanes', entry.pane],
    ...EXIT_RECORDS.map((section) => [section, entry.world ? undefined : entry.to]),
  ] as KeyPath[];
  return links.find((path) => path[1] !== undefined && entryAt(document, path));
}

export function FaceExtras({ document, path }: Props): ReactNode {
  const link = linkOf(document, entryAt(document, path)!);
  return (
    link && (
      <div className="actions">
        <Action act={() => choose([link])}>Select {link[1]}</Action>
        {link[0] === 'shaderPanes' && (
          <Action act={() => editPane(String(link[1]))}>Edit the shader</Action>
        )}
      </div>
    )
  );
}
