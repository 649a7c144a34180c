/** What the inspector offers for one thing besides its keys. */
import { type ReactNode, useMemo } from 'react';

import { fileNodesOf } from '../../../shared/assets/file-nodes';
import { programOf } from '../../../shared/document/compile';
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { isFacePath, isFixturePath } from '../../../shared/document/paths';
import { PARENTED_RECORDS } from '../../../shared/document/play/references';
import { creationSchema } from '../../../shared/document/schema';
import { formatLength, formatNumber, METRES_PER } from '../../../shared/document/units';
import { entryAt, placementsIn } from '../../../shared/document/written';
import { boundsOf } from '../../../shared/field/analysis';
import { sizeOf } from '../../../shared/geometry/box';
import type { Vector } from '../../../shared/geometry/vector';
import { counted } from '../../../shared/wording';
import { replacedSunIn } from '../../tools/fixtures/fixtures';
import { Binding } from '../../tools/forms/binding';
import { suggestedCell } from '../../tools/forms/initial';
import { kindOf, variantOf } from '../../tools/outline/labels';
import { place } from '../actions/additions';
import { statusOfCreation } from '../controls/panel-parts';
import { showPanel } from '../dock-control';
import { useDocument } from '../document';
import { run } from '../session';
import { useEditor } from '../store';
import { choose } from '../subjects';
import { useViewport } from '../viewport/view-store';
import { CameraExtras, FaceExtras } from '../views/view-extras';
import { Action } from './action';
import { change } from './changes';
import { NameRow } from './name-field';
import { ParentField } from './parent-field';

interface Props {
  readonly document: JsonObject;
  readonly path: KeyPath;
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <span className="label">{label}</span>
      <span className="fact">{children}</span>
    </div>
  );
}

export function SuggestedCell({ size, cell }: { size?: Vector; cell: Binding<number> }): ReactNode {
  const units = useDocument((state) => state.units);
  const suggested = size && suggestedCell(size);
  if (suggested === undefined || suggested === cell.value) return null;
  return (
    <Action
      act={() => change({ label: 'Cell', binding: cell }, () => suggested)}
      title="About 100 cells along its longest side"
    >
      Use a cell of {formatLength(suggested, units)}
    </Action>
  );
}

/** For what has no mesh to measure. */
export function sizeOfShapes(shapes: unknown): Vector | undefined {
  const creation = creationSchema.parse({ shapes });
  // Only the host reads files.
  if (fileNodesOf(creation).length > 0) return undefined;
  const bounds = boundsOf(programOf(creation).root);
  return bounds.state === 'bounded' ? sizeOf(bounds.box) : undefined;
}

function CreationExtras({ document, path }: Props): ReactNode {
  const name = String(path[1]);
  const { shapes } = entryAt(document, path)!;
  const units = useDocument((state) => state.units);
  const status = useEditor((state) => statusOfCreation(state.status, name));
  const hasMesh = status?.size !== undefined || status?.state === 'baking';
  const unbaked = useMemo(() => (hasMesh ? undefined : sizeOfShapes(shapes)), [hasMesh, shapes]);
  const size = status?.size ?? unbaked;
  return (
    <>
      {size && (
        <Fact label="Size">
          {size.map((side) => formatNumber(side / METRES_PER[units], 3)).join(' × ')} {units}
        </Fact>
      )}
      <Fact label="Mesh">
        {!status
          ? 'not placed'
          : status.state === 'baked'
            ? counted(status.triangles, 'triangle')
            : status.state}
      </Fact>
      <div className="actions">
        <SuggestedCell size={size} cell={Binding.to(document, [path]).part<number>('cell')} />
        <Action act={() => place(name)}>Place a copy</Action>
      </div>
    </>
  );
}

function PlacementExtras({ document, path }: Props): ReactNode {
  const { id, creation } = entryAt(document, path) as { id: number; creation: string };
  const placements = placementsIn(document);
  const copies = useMemo(
    () => placements.reduce((sum, each) => sum + Number(each.creation === creation), 0),
    [placements, creation],
  );
  const sculpt = (): unknown => {
    useDocument.setState({ entered: id });
    return choose([]);
  };
  return (
    <>
      {copies > 1 && (
        <p className="muted">
          Sculpting it changes all {copies.toLocaleString('en-US')} linked copies.
        </p>
      )}
      <div className="actions">
        <Action act={sculpt}>Sculpt</Action>
        {copies > 1 && <Action act={() => run(`world.unique ${id}`, true)}>Make unique</Action>}
      </div>
    </>
  );
}

function SlotExtras({ document, path }: Props): ReactNode {
  const isAtRest = useViewport((state) => !state.view?.preview);
  const parent = Binding.to(document, [path]).part<string | undefined>('parent');
  return (
    <>
      <NameRow
        among="slots"
        label="Parent"
        binding={parent}
        caption={<span className="label">Parent</span>}
      />
      {isAtRest && (
        <div className="actions">
          <Action act={() => showPanel('timeline')}>Pose it in the timeline</Action>
        </div>
      )}
    </>
  );
}

/** Above its keys, which do nothing meanwhile. */
export function ReplacedSun({ document, path }: Props): ReactNode {
  if (entryAt(document, path) !== replacedSunIn(document)) return null;
  const time = { label: 'Time of day', binding: Binding.to(document, [['sky']]).part('time') };
  return (
    <div className="card">
      <p className="warning">
        The sky has a time of day, so its sun and moon shine in place of this.
      </p>
      <div className="actions">
        <Action act={() => showPanel('look')}>Set the time</Action>
        <Action act={() => change(time, () => undefined)}>Use this sun</Action>
      </div>
    </div>
  );
}

export function Extras(props: Props): ReactNode {
  const kind = kindOf(props.path, entryAt(props.document, props.path)!);
  if (kind === 'creation') return <CreationExtras {...props} />;
  if (kind === 'placement') return <PlacementExtras {...props} />;
  if (kind === 'slot') return <SlotExtras {...props} />;
  const canRide = isFixturePath(props.path)
    ? variantOf(entryAt(props.document, props.path)!) !== 'sun'
    : PARENTED_RECORDS.some((section) => section === props.path[0]);
  if (isFacePath(props.path))
    return (
      <>
        <ParentField {...props} />
        <FaceExtras {...props} />
      </>
    );
  if (canRide) return <ParentField {...props} />;
  if (kind === 'camera') return <CameraExtras {...props} />;
  if (kind === 'group')
    return <p className="muted">A field scope: its cuts and blends stay within it.</p>;
  return (
    kind === 'world' && (
      <>
        <p className="muted">Choose something in the viewport or the outliner to edit it here.</p>
        <div className="actions">
          <Action act={() => showPanel('look')}>Sky, fog and picture</Action>
        </div>
      </>
    )
  );
}
