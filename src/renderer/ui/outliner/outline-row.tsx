import { ChevronDown, ChevronRight, Eye, EyeOff, Folder, Lock, LockOpen } from 'lucide-react';
import { createElement, memo, type MouseEvent, type ReactNode } from 'react';

import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { isFacePath, isFixturePath, isPlacementPath } from '../../../shared/document/paths';
import { entryAt, isHidden } from '../../../shared/document/written';
import { counted } from '../../../shared/wording';
import { labelOfKey } from '../../tools/forms/fields';
import { labelOf } from '../../tools/outline/labels';
import { pathsOfRow, type Row } from '../../tools/outline/rows';
import { type Flag, rename, renameFolder, toggleFlag } from '../actions/things';
import { BakeIcon, BLEND_ICONS, Swatch, ThingIcon } from '../controls/icons';
import { NameInput } from '../controls/name-input';
import { compact, IconButton, statusOfCreation, statusOfGroup } from '../controls/panel-parts';
import { useDocument } from '../document';
import { useEditor } from '../store';
import { setOpen, useOutline } from './outline-store';
import { activate, chooseRow, openRowMenu } from './row-actions';
import { dragHandlers, useDropMark } from './row-drag';

const TOGGLES = {
  locked: { on: [Lock, 'Unlock'], off: [LockOpen, 'Lock'] },
  hidden: { on: [EyeOff, 'Show'], off: [Eye, 'Hide'] },
} as const;

function stop(event: MouseEvent): void {
  event.stopPropagation();
}

function Toggle({
  flag,
  paths,
  document,
}: {
  flag: Flag;
  paths: KeyPath[];
  document: JsonObject;
}): ReactNode {
  const state = paths.every((path) => entryAt(document, path)![flag]) ? 'on' : 'off';
  const [icon, label] = TOGGLES[flag][state];
  return (
    <IconButton
      className={state}
      icon={icon}
      label={label}
      tabIndex={-1}
      onClick={() => void toggleFlag(flag, paths)}
    />
  );
}

function CreationFacts({ name, isPlacement }: { name: unknown; isPlacement: boolean }): ReactNode {
  const status = useEditor((state) => statusOfCreation(state.status, name));
  if (isPlacement) return <BakeIcon status={status} />;
  if (!status) return <span className="figure">not placed</span>;
  return (
    <>
      <BakeIcon status={status} />
      {status.placements > 1 && <span className="badge">×{compact.format(status.placements)}</span>}
      <span className="figure" title={counted(status.triangles, 'triangle')}>
        {compact.format(status.triangles)}
      </span>
    </>
  );
}

function GroupFacts({ path }: { path: KeyPath }): ReactNode {
  const triangles = useEditor((state) => statusOfGroup(state.status, path)?.triangles);
  return (
    triangles !== undefined && (
      <span className="muted id" title={`A solid of its own: ${counted(triangles, 'triangle')}`}>
        {compact.format(triangles)}
      </span>
    )
  );
}

function Blend({ entry }: { entry: JsonObject }): ReactNode {
  const blend = ((entry.blend ?? 'union') as string).toLowerCase();
  const icon = BLEND_ICONS[blend];
  return (
    icon && createElement(icon, { size: 13, className: `blend ${blend}`, 'aria-label': blend })
  );
}

interface Props {
  readonly row: Row;
  readonly index: number;
  readonly top: number;
  readonly document: JsonObject;
  readonly isChosen: (path: KeyPath) => boolean;
}

export const OutlineRow = memo(function OutlineRow({
  row,
  index,
  top,
  document,
  isChosen,
}: Props): ReactNode {
  const { role, key, path, depth, isOpen, count } = row;
  const hasCursor = useOutline((state) => state.cursor === key);
  const isRenamed = useOutline((state) => state.renaming === key);
  const drop = useDropMark((mark) => (mark.key === key ? mark.place : undefined));
  const entry = entryAt(document, path) ?? {};
  const [isPlacement, isNode] = [isPlacementPath(path), path[2] === 'shapes'];
  const isEntered = useDocument(({ entered }) => isPlacement && entered === entry.id);
  const paths = pathsOfRow(row);
  const name =
    role === 'thing'
      ? labelOf(path, entry)
      : role === 'folder'
        ? (entry.folder as string)
        : labelOfKey(key);
  const isDimmed = paths.length > 0 && paths.every((each) => isHidden(document, each));
  const finish = (typed: string | undefined): void => {
    useOutline.setState({ renaming: undefined });
    if (typed !== undefined)
      void (role === 'folder' ? renameFolder(paths, typed) : rename(path, typed));
  };

  return (
    <div
      id={`outline-row-${index}`}
      className={[role, hasCursor && 'cursor', isEntered && 'entered', isDimmed && 'dimmed']
        .filter(Boolean)
        .join(' ')}
      role="treeitem"
      aria-label={name}
      aria-level={depth + 1}
      aria-expanded={isOpen}
      aria-selected={paths.length > 0 && paths.every(isChosen)}
      data-drop={drop}
      style={{ top, ['--depth' as string]: Math.max(depth - 1, 0) }}
      draggable={role !== 'section' && !isRenamed}
      {...dragHandlers(row)}
      onClick={({ shiftKey, ctrlKey, metaKey }) => {
        if (role === 'section') activate(row);
        void chooseRow(row, shiftKey ? 'range' : ctrlKey || metaKey ? 'toggle' : 'only');
      }}
      onDoubleClick={() => role !== 'section' && activate(row)}
      onContextMenu={(event) => {
        event.preventDefault();
        void openRowMenu(row, { x: event.clientX, y: event.clientY });
      }}
    >
      <span className="twisty" onClick={stop} onDoubleClick={stop}>
        {isOpen !== undefined && (
          <IconButton
            icon={isOpen ? ChevronDown : ChevronRight}
            label={isOpen ? 'Collapse' : 'Expand'}
            tabIndex={-1}
            onClick={() => setOpen([key], !isOpen)}
          />
        )}
      </span>
      {role === 'folder' && <Folder size={14} />}
      {role === 'thing' && isNode && <Blend entry={entry} />}
      {role === 'thing' && <ThingIcon path={path} entry={entry} />}
      {isRenamed ? <NameInput name={name} finish={finish} /> : <span className="name">{name}</span>}
      {isPlacement && <span className="muted id">#{entry.id as number}</span>}
      {role === 'thing' && path[0] === 'lights' && <span className="muted id">{path[1]}</span>}
      {role === 'thing' && entry.material !== undefined && (
        <Swatch material={entryAt(document, ['materials', entry.material as string])} />
      )}
      {role === 'thing' && entry.slot !== undefined && (
        <span className="muted id" title="The slot that it rides">
          {entry.slot as string}
        </span>
      )}
      {count !== undefined && (
        <span className={role === 'section' ? 'figure' : 'muted id'}>{compact.format(count)}</span>
      )}
      {(isPlacement || (path[0] === 'creations' && path.length === 2)) && (
        <CreationFacts name={entry.creation ?? path[1]} isPlacement={isPlacement} />
      )}
      {role === 'thing' && isNode && entry.bake !== undefined && <GroupFacts path={path} />}
      {(isPlacement ||
        isNode ||
        (role === 'thing' && (isFixturePath(path) || isFacePath(path)))) && (
        <span className="toggles" onClick={stop} onDoubleClick={stop}>
          {(isPlacement || isNode) && <Toggle flag="locked" paths={paths} document={document} />}
          <Toggle flag="hidden" paths={paths} document={document} />
        </span>
      )}
    </div>
  );
});
