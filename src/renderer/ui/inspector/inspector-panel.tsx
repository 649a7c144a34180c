import type { IDockviewPanelProps } from 'dockview-react';
import { Layers2, Lock } from 'lucide-react';
import { memo, type ReactNode, useContext, useDeferredValue, useMemo } from 'react';

import { type KeyPath, pointerOf } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { isFacePath } from '../../../shared/document/paths';
import { isEmpty } from '../../../shared/document/selection';
import { entryAt, isLocked, selectedPaths } from '../../../shared/document/written';
import { counted } from '../../../shared/wording';
import { Binding } from '../../tools/forms/binding';
import { type Field, formOf, sharedFields, VARIANTS } from '../../tools/forms/fields';
import { sizeOfShape, SKY_SIZE, startingAt } from '../../tools/forms/initial';
import { hasUseFor, startedJoint } from '../../tools/forms/joint-form';
import { namesFor } from '../../tools/forms/names';
import { type Kind, kindOf, labelOf, variantOf } from '../../tools/outline/labels';
import { sizeInView } from '../actions/additions';
import { ThingIcon } from '../controls/icons';
import { statusOfCreation, useIsVisible } from '../controls/panel-parts';
import { enteredCreation, useDocument } from '../document';
import { lensOfView } from '../look/live-features';
import { useEditor } from '../store';
import { useOthers } from '../subjects';
import { LayoutForm } from '../views/layout-form';
import { ShaderPaneForm } from '../views/shader-pane-form';
import { withFirstPoints } from '../views/view-extras';
import { BakeSection } from './bake-section';
import { BearingFields } from './bearing-fields';
import { EntryContext, SizeContext } from './changes';
import { Extras, ReplacedSun } from './extras';
import { Form } from './form';
import { MaterialForm } from './material-form';
import { PathContext } from './name-field';
import { VariantField } from './object-field';
import { PoseSection } from './pose-section';
import { PropertiesField } from './properties-field';

/** For placements, nodes, faces, fog volumes and paints. A key that is in none of these is the thing's own, and comes first. */
const GROUPS = {
  Transform: ['position', 'rotation', 'scale'],
  Combine: [
    'blend',
    'blendWidth',
    'blendDepth',
    'blendMix',
    'smooth',
    'edge',
    'edgeSteps',
    'material',
  ],
  Modifiers: ['modifiers'],
  Motion: ['slot', 'skin', 'motion', 'body'],
  Bake: ['bake'],
  Outline: ['name', 'id', 'folder', 'hidden', 'locked'],
};
const GROUPED = Object.values(GROUPS).flat();

/** Every control reads every thing, so with more than this the inspector trails a drag. */
const MOST_FOLLOWED = 200;

interface Subjects {
  readonly document: JsonObject;
  readonly paths: readonly KeyPath[];
}

function SolidSections({
  document,
  paths,
  fields,
  binding,
  locked,
}: {
  document: JsonObject;
  paths: readonly KeyPath[];
  fields: readonly Field[];
  binding: Binding<JsonObject>;
  locked: boolean;
}): ReactNode {
  const material = binding.part<string | undefined>('material').value;
  const size = useContext(SizeContext);
  const started = binding.as(
    (entry) => entry,
    (after, before) => startedJoint(after, before, size),
  );
  return Object.entries(GROUPS).map(([title, keys]) => {
    const own = keys
      .flatMap((key) => fields.find((field) => field.key === key) ?? [])
      .filter(({ key }) => binding.values.some((entry) => hasUseFor(entry, key)))
      .filter(({ key }) => key !== 'skin' || binding.values.every(({ shapes }) => shapes))
      .filter(({ key }) => key !== 'slot' || namesFor(document, paths[0], 'slots').length > 0);
    if (own.length === 0) return null;
    return (
      <fieldset key={title} disabled={locked && title !== 'Outline'}>
        {title !== 'Modifiers' && <h3>{title}</h3>}
        {title === 'Bake' ? (
          <BakeSection document={document} paths={paths} />
        ) : (
          <EntryContext value={binding.values[0]}>
            <Form fields={own} binding={started} />
          </EntryContext>
        )}
        {title === 'Combine' && material !== undefined && (
          <details className="card">
            <summary>Edit {material} everywhere</summary>
            <MaterialForm
              binding={Binding.to(document, [['materials', material]])}
              prefix="Material "
            />
          </details>
        )}
      </fieldset>
    );
  });
}

function sizeOf(path: KeyPath, entry: JsonObject, kind: Kind): number {
  if (kind === 'sky') return SKY_SIZE;
  const own =
    kind === 'shape' || kind === 'collider' ? sizeOfShape(entry, formOf(path, entry)) : undefined;
  const whole = statusOfCreation(
    useEditor.getState().status,
    entry.creation ?? (path[0] === 'creations' && path[1]),
  )?.size;
  return own ?? (whole ? Math.max(...whole) : sizeInView());
}

const Inspector = memo(function Inspector({ document, paths }: Subjects): ReactNode {
  const binding = Binding.to(document, paths);
  const [[path], [entry]] = [paths, binding.values];
  const kinds = new Set(paths.map((each, i) => kindOf(each, binding.values[i])));
  const [kind] = kinds;
  const fields = sharedFields(paths.map((each, i) => formOf(each, binding.values[i])));
  const isSolid = ['placement', 'shape', 'group'].includes(kind);
  const isGrouped = isSolid || paths.every(isFacePath) || kind === 'fog volume' || kind === 'paint';
  const locked = isSolid && paths.some((each) => isLocked(document, each));
  const isOne = paths.length === 1;
  return (
    <SizeContext value={sizeOf(path, entry, kind)}>
      <header>
        {isOne ? <ThingIcon path={path} entry={entry} /> : <Layers2 size={14} />}
        <h2>
          {isOne
            ? labelOf(path, entry)
            : counted(paths.length, kinds.size === 1 && kind !== 'empty' ? kind : 'thing')}
        </h2>
        {locked && <Lock size={13} aria-label="locked" />}
        {isOne && path.length > 1 && (
          <span className="muted">
            {path.length > 2
              ? `in ${path[1]}`
              : kind === 'placement'
                ? `placement #${entry.id as number}`
                : kind}
          </span>
        )}
      </header>
      <PoseSection />
      <fieldset disabled={locked}>
        {isOne && kind === 'light' && <ReplacedSun document={document} path={path} />}
        {kinds.size === 1 && kind in VARIANTS && (
          <VariantField
            tag={kind === 'shape' || kind === 'collider' ? 'shape' : 'type'}
            variants={VARIANTS[kind as keyof typeof VARIANTS]}
            binding={binding}
          />
        )}
        {binding.values.every((each) => variantOf(each) === 'sun') && (
          <BearingFields direction={binding.part('direction')} />
        )}
        {kinds.size === 1 && kind === 'material' ? (
          <MaterialForm binding={binding} />
        ) : isOne && kind === 'layout' ? (
          <LayoutForm binding={binding} name={String(path[1])} />
        ) : isOne && kind === 'shader pane' ? (
          <ShaderPaneForm binding={binding} name={String(path[1])} />
        ) : (
          <Form
            fields={fields
              .filter(({ key }) => !isGrouped || !GROUPED.includes(key))
              .map((field) =>
                field.key === 'lens'
                  ? startingAt(field, lensOfView(document))
                  : withFirstPoints(field, entry),
              )}
            binding={binding}
          />
        )}
        {isOne && <Extras document={document} path={path} />}
      </fieldset>
      {isGrouped && (
        <SolidSections
          document={document}
          paths={paths}
          fields={fields}
          binding={binding}
          locked={locked}
        />
      )}
      {[...kinds].every((each) => each === 'placement' || each === 'empty') && (
        <fieldset disabled={locked}>
          <PropertiesField binding={binding.part('properties')} />
        </fieldset>
      )}
    </SizeContext>
  );
});

/** With nothing chosen, the creation that is being sculpted, or else the world. */
function useSubjects(): Subjects {
  const { document, selection } = useDocument();
  const creation = useDocument(enteredCreation);
  const others = useOthers((state) => state.others);
  return useMemo(() => {
    const chosen = isEmpty(selection)
      ? others.filter((path) => entryAt(document, path))
      : selectedPaths(document, selection);
    return {
      document,
      paths: chosen.length > 0 ? chosen : [creation === undefined ? [] : ['creations', creation]],
    };
  }, [document, selection, creation, others]);
}

function Following(): ReactNode {
  const subjects = useSubjects();
  const trailing = useDeferredValue(subjects);
  const shown = subjects.paths.length > MOST_FOLLOWED ? trailing : subjects;
  // Other things get other controls, so nothing half typed is carried over to them.
  const key = `${pointerOf(shown.paths[0])} ${shown.paths.length}`;
  return (
    <div className="inspector">
      <PathContext value={shown.paths[0]}>
        <Inspector key={key} {...shown} />
      </PathContext>
    </div>
  );
}

export function InspectorPanel({ api }: IDockviewPanelProps): ReactNode {
  return useIsVisible(api) && <Following />;
}
